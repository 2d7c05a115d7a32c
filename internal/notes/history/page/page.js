"use strict";
(() => {
  const filter = document.getElementById("filter");
  if (!filter) return;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const value = (id) => document.getElementById(id)?.value ?? "";
  const textOf = (node) => node?.textContent ?? "";

  // A changed entry is found by either wording, so the two are not run together.
  const wording = (text, without) => [...text.childNodes].filter((node) => node.nodeName !== without).map(textOf).join("");

  let changes;
  const read = () => all(".note li").map((item) => {
    const turn = item.closest(".turn"), note = item.closest(".note"), section = item.closest(".section"), text = item.querySelector(".text");
    const around = [turn.firstElementChild, note.querySelector(".path"), section.querySelector("h5")].map(textOf);
    return {
      item, writer: turn.dataset.writer,
      holders: [section, note, turn, turn.closest(".day"), turn.closest(".part")],
      words: [...around, wording(text, "DEL"), wording(text, "INS")].join("\n").toLowerCase(),
    };
  });
  const wasOpen = new Map(all(".note").map((note) => [note, note.open]));

  const apply = () => {
    const words = value("words").toLowerCase().split(/\s+/).filter(Boolean), kind = value("kind"), writer = value("writer");
    const isOn = words.length > 0 || kind !== "" || writer !== "";
    const shown = new Set();
    document.body.classList.toggle("filtered", isOn);
    let found = 0;
    for (const change of changes ??= read()) {
      const fits = (!kind || change.item.className === kind) && (!writer || change.writer === writer) &&
        words.every((word) => change.words.includes(word));
      change.item.hidden = !fits;
      if (fits) {
        found++;
        change.holders.forEach((holder) => shown.add(holder));
      }
    }
    for (const holder of all(".section, .note, .turn, .day, .part, .folded, h3 small, summary small")) {
      holder.hidden = isOn && !shown.has(holder);
    }
    for (const [note, open] of wasOpen) note.open = open || (words.length > 0 && found <= 500);
    document.getElementById("found").textContent = !isOn ? "" : found ? `${found} of ${changes.length}` : "Nothing matches";
  };

  filter.addEventListener("input", apply);
  filter.hidden = false;
})();
