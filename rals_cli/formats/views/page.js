"use strict";
// The user's text is only ever set as textContent, never as markup.
const { records, letters } = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const keptCount = Number(byId("hard-after").textContent);

// The page has one element for each edit, in the same order as the records.
const groupsById = new Map();
const elements = document.querySelectorAll(".edit");
records.flatMap((record) => record.edits).forEach((edit, index) => {
  if (!groupsById.has(edit.group)) groupsById.set(edit.group, { members: [], state: "open" });
  groupsById.get(edit.group).members.push({ edit, element: elements[index] });
});
const groups = [...groupsById.values()];
let current = 0;
let unsaved = false;

groups.forEach((group, index) => {
  group.lead = group.members.find(({ edit }) => edit.kind === "substitution") ?? group.members[0];
  group.choices = [group.lead.edit.replacement, ...(group.lead.edit.alternatives ?? [])];
  Object.assign(group.lead.element, { tabIndex: index ? -1 : 0, role: "button" });
  for (const { element } of group.members) element.addEventListener("click", () => select(index));
});

function select(index) {
  if (!groups[index]) return;
  for (const { element } of groups[current].members) element.classList.remove("current");
  groups[current].lead.element.tabIndex = -1;
  current = index;
  const { lead, members } = groups[current];
  for (const { element } of members) element.classList.add("current");
  lead.element.tabIndex = 0;
  lead.element.focus({ preventScroll: true });
  lead.element.scrollIntoView({ block: "nearest" });
  showPanel();
}

function decide(state) {
  const group = groups[current];
  if (!group) return;
  group.state = state;
  unsaved = true;
  for (const { edit, element } of group.members) {
    element.classList.toggle("accepted", state === "accepted");
    element.classList.toggle("rejected", state === "rejected");
    element.querySelector("ins").textContent = edit.replacement;
  }
  select(Math.min(current + 1, groups.length - 1));
}

function choose(index) {
  const group = groups[current];
  if (!group || index >= group.choices.length) return;
  group.lead.edit.replacement = group.choices[index];
  group.lead.edit.alternatives = group.choices.filter((_, other) => other !== index);
  decide("accepted");
}

function showPanel() {
  const { lead, members, choices, state } = groups[current];
  byId("position").textContent = `Edit ${current + 1} of ${groups.length}${state === "open" ? "" : `, ${state}`}`;
  byId("original").textContent = lead.element.querySelector("del").textContent;
  const repairs = members.length - 1;
  byId("details").textContent = [
    lead.edit.complexity != null && `complexity ${lead.edit.complexity.toFixed(2)}`,
    lead.edit.confidence != null && `confidence ${lead.edit.confidence.toFixed(2)}`,
    lead.edit.source,
    repairs && `${repairs} more ${repairs === 1 ? "word changes" : "words change"} with it`,
  ].filter(Boolean).join(" · ");
  byId("choices").replaceChildren(...choices.map((choice, index) => {
    const button = document.createElement("button");
    const key = Object.assign(document.createElement("kbd"), { textContent: index < 9 ? index + 1 : "" });
    button.append(choice || "(delete)", key);
    button.ariaPressed = String(state !== "rejected" && choice === lead.edit.replacement);
    button.addEventListener("click", () => choose(index));
    return button;
  }));
  const count = (wanted) => groups.filter((group) => group.state === wanted).length;
  byId("progress").textContent = `${count("accepted")} accepted, ${count("rejected")} rejected, ${count("open")} not reviewed`;
  byId("hard-after").textContent = keptCount + count("rejected");
}

function decided(record) {
  const edits = record.edits.filter((edit) => groupsById.get(edit.group).state !== "rejected");
  // Offsets count code points, where a JavaScript string counts UTF-16 units.
  const characters = edits.length ? Array.from(record.text) : [record.text];
  let simplified = "";
  let copied = 0;
  for (const edit of edits) {
    simplified += characters.slice(copied, edit.start).join("") + edit.replacement;
    copied = edit.end;
  }
  return { ...record, edits, simplified: simplified + characters.slice(copied).join("") };
}

function encode(text, encoding) {
  if (letters) return Uint8Array.from(text, (letter) => letters.indexOf(letter));
  if (!encoding?.startsWith("utf-16")) return text;
  const bytes = new DataView(new ArrayBuffer(2 * text.length));
  for (let index = 0; index < text.length; index++) bytes.setUint16(2 * index, text.charCodeAt(index), encoding.endsWith("le"));
  return bytes;
}

function download(content, suffix) {
  const stem = (records[0]?.file ?? "text").split(/[\\/]/).pop().replace(/(\.[^.]+)?(\.gz)?$/, "");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = stem + suffix;
  link.click();
  unsaved = false;
}

function saveText() {
  const { bom, encoding, format, raw } = records[0] ?? {};
  const text = records.map(decided).map((record) => record.simplified + (record.eol ?? "\n")).join("");
  // The text of a CoNLL-U or JSONL record is saved without the record, and may hold any character.
  const content = raw === undefined ? encode((bom ? "\ufeff" : "") + text, encoding) : text;
  download(content, format === "markdown" ? ".simple.md" : ".simple.txt");
}

function saveDecisions() {
  download(records.map((record) => JSON.stringify(decided(record)) + "\n").join(""), ".edits.jsonl");
}

const actions = [
  ["accept", ["a"], () => decide("accepted")],
  ["reject", ["r"], () => decide("rejected")],
  ["previous", ["k", "arrowleft"], () => select(current - 1)],
  ["next", ["j", "arrowright"], () => select(current + 1)],
  ["save-text", ["s"], saveText],
  ["save-decisions", ["d"], saveDecisions],
];
for (const [id, , act] of actions) byId(id).addEventListener("click", act);

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const onEdit = event.target.matches(".edit") && (event.key === "Enter" || event.key === " ");
  const key = onEdit ? "a" : event.key.toLowerCase();
  const act = /^[1-9]$/.test(key) ? () => choose(key - 1) : actions.find(([, keys]) => keys.includes(key))?.[2];
  if (!act) return;
  event.preventDefault();
  act();
});
window.addEventListener("beforeunload", (event) => { if (unsaved) event.preventDefault(); });

for (const button of byId("actions").children) button.disabled = !groups.length;
select(0);
