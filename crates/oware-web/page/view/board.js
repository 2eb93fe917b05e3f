// Drawing the board, and carrying seeds across it.

import { LETTERS, SIDES, STORES } from "../model/api.js";
import { possessive } from "../model/commentary.js";
import { element } from "./dom.js";

const GOLDEN_ANGLE = 2.39996;
const TONES = ["#c9cdaa", "#b4bd9a", "#d8d2b0", "#a9b49b", "#cfc39c"];

/**
 * Shows `count` seeds in a sunflower spiral, so that a new one never moves the others.
 * @param {HTMLElement} heap
 * @param {number} count
 * @param {number} twist makes each heap look different
 */
function pile(heap, count, twist) {
  while (heap.childElementCount > count) heap.lastElementChild.remove();
  for (let index = heap.childElementCount; index < count; index++) {
    // Past a full layer, seeds lie on top.
    const radius = 0.088 * Math.sqrt((index % 18) + 0.6);
    const angle = index * GOLDEN_ANGLE + twist * 1.3;
    const seed = element("i", "seed");
    seed.style.setProperty("--x", (radius * Math.cos(angle)).toFixed(3));
    seed.style.setProperty("--y", (radius * Math.sin(angle)).toFixed(3));
    seed.style.setProperty("--turn", `${((index * 37 + twist * 53) % 90) - 45}deg`);
    seed.style.setProperty("--tone", TONES[(index * 3 + twist) % TONES.length]);
    heap.append(seed);
  }
}

export class Board {
  /** @type {HTMLElement} */ #root;
  /** @type {HTMLElement[]} */ #hollows = [];
  /** @type {number[]} */ #counts = [];
  /** @type {number | undefined} */ #nearSide;
  /** What each side is called. @type {string[]} */ #names = SIDES;

  /**
   * @param {HTMLElement} root
   * @param {(pit: number) => void} onPick
   */
  constructor(root, onPick) {
    this.#root = root;
    for (let place = 0; place < STORES + 2; place++) {
      const isPit = place < STORES;
      const hollow = element(isPit ? "button" : "div", isPit ? "hollow" : "hollow store");
      const label = element("span", "label");
      label.append(element("span", "", LETTERS[place]), element("b"));
      hollow.append(element("span", "seeds"), label, element("span", "flag"));
      hollow.id = isPit ? `pit-${LETTERS[place]}` : `store-${SIDES[place - STORES]}`;
      if (isPit) hollow.addEventListener("click", () => onPick(place));
      else hollow.setAttribute("role", "img");
      this.#hollows.push(hollow);
    }
  }

  /**
   * Turns the board so that `side` is nearest, and first for the keyboard.
   * @param {number} side
   * @param {boolean} isOwn whether the person plays it
   */
  face(side, isOwn) {
    this.#names = SIDES.map((name, owner) => (owner === side && isOwn ? "You" : name));
    this.#names.forEach((name, owner) => (this.#hollows[STORES + owner].querySelector(".label span").textContent = name));
    if (side === this.#nearSide) return;
    this.#nearSide = side;
    for (const owner of [side, 1 - side]) {
      const name = owner === side ? "near" : "far";
      const own = [...this.#hollows.slice(6 * owner, 6 * owner + 6), this.#hollows[STORES + owner]];
      own.forEach((hollow, index) => {
        hollow.style.gridArea = index < 6 ? name[0] + index : name;
        hollow.classList.toggle("far", name === "far");
      });
      this.#root.append(...own);
    }
  }

  /**
   * @param {import("../model/api.js").Scene} scene
   * @param {{isOpen: boolean, isOver?: boolean, lastPit?: number, faultedPit?: number, advisedPits?: number[]}} state `isOpen` if the near side may move
   */
  show({ counts, mover, refusals }, { isOpen, isOver, lastPit, faultedPit, advisedPits = [] }) {
    this.#hollows.forEach((hollow, place) => {
      this.#set(place, counts[place]);
      const seeds = `${counts[place]} seed${counts[place] === 1 ? "" : "s"}`;
      hollow.classList.remove("active", "captured");
      if (place >= STORES) {
        hollow.classList.toggle("to-move", !isOver && place === STORES + mover);
        hollow.ariaLabel = `${SIDES[place - STORES]}'s store, ${seeds}`;
        return;
      }
      const owner = Math.floor(place / 6);
      const isChoice = isOpen && owner === mover;
      const refusal = isChoice && counts[place] > 0 ? refusals[place % 6] : null;
      const isPlayable = isChoice && !refusals[place % 6];
      const isAdvised = advisedPits.includes(place);
      const flag = faultedPit === undefined ? "" : isAdvised ? "better" : place === faultedPit ? "played" : "";
      hollow.querySelector(".flag").textContent = flag;
      hollow.classList.toggle("hinted", isAdvised);
      hollow.classList.toggle("faulted", place === faultedPit);
      hollow.classList.toggle("playable", isPlayable);
      hollow.classList.toggle("masked", Boolean(refusal));
      hollow.classList.toggle("last", place === lastPit);
      hollow.ariaDisabled = String(!isPlayable);
      hollow.ariaLabel = [`${possessive(this.#names[owner])} pit ${LETTERS[place]}`, seeds, refusal, flag].filter(Boolean).join(", ");
      hollow.title = refusal ? `${LETTERS[place]} ${refusal}` : "";
      hollow.tabIndex = owner === this.#nearSide ? 0 : -1;
    });
  }

  /**
   * Acts out a move on the scene shown, and if it ends the game, the clearing of the rows.
   * @param {import("../model/api.js").Ply} ply
   * @param {import("../model/api.js").End | null} end
   * @param {number} pace milliseconds for each seed
   * @param {AbortSignal} signal
   */
  async perform({ origin, sown, captured, side }, end, pace, signal) {
    if (pace === 0) return;
    const hand = element("span", "hand");
    const carry = async (from, to, beats) => {
      const frames = [from, to].map((place) => ({ translate: this.#centre(place) }));
      await hand.animate(frames, { duration: beats * pace, easing: "ease-in-out", fill: "both" }).finished;
      signal.throwIfAborted();
    };
    const lift = (place) => {
      pile(hand, this.#counts[place], place);
      this.#set(place, 0);
    };
    const drop = (place, seeds) => {
      pile(hand, hand.childElementCount - seeds, place);
      this.#set(place, this.#counts[place] + seeds);
    };
    signal.addEventListener("abort", () => hand.remove());
    this.#root.append(hand);
    this.#hollows[origin].classList.add("active");
    await carry(origin, origin, 1);
    lift(origin);
    for (const [index, place] of sown.entries()) {
      await carry(sown[index - 1] ?? origin, place, 1);
      drop(place, 1);
    }
    captured.forEach((pit) => this.#hollows[pit].classList.add("captured"));
    await carry(origin, origin, captured.length ? 2 : 0.5);
    for (const pit of captured) {
      lift(pit);
      await carry(pit, STORES + side, 1.8);
      drop(STORES + side, hand.childElementCount);
      this.#hollows[pit].classList.remove("captured");
    }
    for (const pit of this.#counts.slice(0, end ? STORES : 0).keys()) {
      if (!this.#counts[pit]) continue;
      // Under rules that share the last seeds evenly, a store may be full before its row is empty.
      const owner = Math.floor(pit / 6);
      const store = STORES + (this.#counts[STORES + owner] < end.seeds[owner] ? owner : 1 - owner);
      lift(pit);
      await carry(pit, store, 1.2);
      drop(store, hand.childElementCount);
    }
    hand.remove();
  }

  /** @param {number} place @param {number} count */
  #set(place, count) {
    this.#counts[place] = count;
    pile(this.#hollows[place].querySelector(".seeds"), Math.floor(count), place);
    this.#hollows[place].querySelector("b").textContent = String(count);
  }

  /** @param {number} place @returns {string} */
  #centre(place) {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.#hollows[place];
    return `${offsetLeft + offsetWidth / 2}px ${offsetTop + offsetHeight / 2}px`;
  }
}
