"""A language model plays bantumi, and each of its moves is graded exactly.

It needs torch and transformers, and downloads the model from Hugging Face.
"""

import argparse
import re
from collections import defaultdict
from statistics import fmean

from transformers import pipeline

import oware

RULES = "bantumi"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="or a folder")
parser.add_argument("--opponent", default="random")
parser.add_argument("--games", type=int, default=20)
parser.add_argument("--seeds-per-pit", type=int, default=3, help="4 takes far longer to grade")
parser.add_argument("--save", default="language-model.ogn")
options = parser.parse_args()

chat = pipeline("text-generation", options.model)


replaced: set[str] = set()
"""The moves that led to each position in which the model's answer gave way to a random one."""


def ask(game: oware.Game) -> str:
    question = "Which move is best? Answer with the letter of one legal move."
    messages = [
        {"role": "user", "content": f"{oware.rules_text(RULES)}\n\n{game.describe()}\n{question}"},
        {"role": "assistant", "content": "My move is pit"},
    ]
    said = chat(messages, max_new_tokens=3, do_sample=False)[0]["generated_text"][-1]["content"]
    # A letter in the wrong case still says which pit is meant.
    letter = re.match(r"My move is pit\W+([A-Fa-f])\b", said)
    answer = str(said) if not letter else letter[1].lower() if game.to_move else letter[1].upper()
    if not letter or game.why_illegal(answer):
        replaced.add(game.moves)
    return answer


player = oware.Player.from_function(ask, RULES, name=options.model, on_illegal="random")
size = options.seeds_per_pit
print(
    oware.evaluate(player, options.opponent, options.games, seeds_per_pit=size, save=options.save)
)

games, losses = oware.read_games(options.save), defaultdict(list)
for row in oware.grade(games):
    before = games[row["game"] - 1].moves[: row["ply"] - 1]
    is_random = row["player"] == options.model and before in replaced
    if not (row["forced"] or row["opening"] or is_random):
        losses[row["player"]].append(row["seeds_lost"])
for name, lost in losses.items():
    best, mean = lost.count(0) / len(lost), fmean(lost)
    print(f"{name}: {best:.1%} of {len(lost)} own moves were best, and each lost {mean:.2f} seeds")
