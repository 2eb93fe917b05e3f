"""A language model plays bantumi, and each of its moves is graded exactly.

It needs torch and transformers, and downloads the model from Hugging Face.
"""

import argparse
import re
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


def ask(game: oware.Game) -> str:
    question = "Which move is best? Answer with the letter of one legal move."
    messages = [
        {"role": "system", "content": oware.rules_text(RULES)},
        {"role": "user", "content": f"{game.describe()}\n{question}"},
        {"role": "assistant", "content": "My move is pit"},
    ]
    answer = chat(messages, max_new_tokens=4, do_sample=False)[0]["generated_text"][-1]["content"]
    # A letter in the wrong case still says which pit is meant. Anything else is illegal as it is.
    letter = re.search(r"\b[A-Fa-f]\b", answer)
    return str(answer) if not letter else letter[0].lower() if game.to_move else letter[0].upper()


player = oware.Player.from_function(ask, RULES, name=options.model, on_illegal="random")
size = options.seeds_per_pit
print(
    oware.evaluate(player, options.opponent, options.games, seeds_per_pit=size, save=options.save)
)

choices = [row for row in oware.grade(options.save) if not row["forced"] and not row["opening"]]
for name in sorted({row["player"] for row in choices}):
    lost = [row["seeds_lost"] for row in choices if row["player"] == name]
    best = lost.count(0) / len(lost)
    print(f"{name}: {best:.1%} of {len(lost)} moves were best; {fmean(lost):.2f} seeds lost a move")
