// The address holds the view. The controls only change it, and everything on show is drawn from it.
// All HTML was made and escaped in Python, and comes as a list of numbers of lines.
const data = JSON.parse(document.getElementById("data").textContent);
const element = id => document.getElementById(id);
const html = numbers => numbers.map(number => data.lines[number]).join("\n");
const form = document.forms[0];
const list = element("kernels");
const hasAddress = location.protocol !== "about:"; // a page inside a lesson has none of its own
const items = new Map(); // each kernel keeps its element, and with it the focus
const toggled = new Set(); // the rows that are open, or under "open=all" those that are closed
let state;
let isPrinting = false;

// The address

function kernelsCalled(name) {
  const having = test => [...data.kernels.keys()].filter(kernel => test(data.kernels[kernel].names));
  const exact = having(names => names[0] === name);
  return exact.length ? exact : having(names => names.includes(name));
}

function readAddress() {
  const given = new URLSearchParams((hasAddress ? location.hash : frameElement?.dataset.address ?? "").slice(1));
  const choices = { strategy: data.strategies, order: data.orders };
  const unknown = [];
  state = { ...data.start };
  for (const [key, value] of given) {
    if (!Object.hasOwn(state, key) || value === "") continue;
    if (choices[key]?.includes(value) ?? true) state[key] = value;
    else unknown.push(`${key} “${value}”`);
  }
  const named = key => given.getAll(key).filter(Boolean).flatMap(name => {
    if (!kernelsCalled(name).length) unknown.push(`kernel “${name}”`);
    return kernelsCalled(name);
  });
  const linked = named("kernel");
  toggled.clear();
  for (const kernel of state.open ? named("closed") : linked) toggled.add(kernel);
  element("unknown").textContent = unknown.length ? `This page has no ${unknown.join(" and no ")}.` : "";
  element("unknown").hidden = !unknown.length;
  draw();
  goTo(linked.at(-1));
}

function address(kernels, key = "kernel", settings = state) {
  const changed = Object.entries(settings).filter(([key, value]) => value !== data.start[key]);
  const parts = [...kernels.map(kernel => [key, data.kernels[kernel].names[0]]), ...changed];
  return "#" + parts.map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&");
}

function writeAddress(isNewEntry) {
  if (!hasAddress) return;
  const hash = address([...toggled], state.open ? "closed" : "kernel");
  if (isNewEntry) history.pushState(null, "", hash);
  else history.replaceState(null, "", hash);
}

// Drawing

function draw() {
  const steps = data.sheets[data.strategies.indexOf(state.strategy)][data.orders.indexOf(state.order)];
  const step = Math.min(Math.max(parseInt(state.step) || steps.length, 1), steps.length);
  const sheet = steps[step - 1];
  if (element("step")) element("step").max = steps.length;
  for (const [key, value] of Object.entries({ ...state, step })) {
    if (element(key) && element(key).value !== String(value)) element(key).value = value;
  }
  for (const part of ["head", "columns", "foot"]) fill(element(part), html(sheet[part]));
  element("map").style.cssText = sheet.style;
  element("map").hidden = !sheet.rows.length;

  const words = state.find.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = sheet.rows.filter(([kernel]) => words.every(word => data.kernels[kernel].words.includes(word)));
  const total = `${sheet.rows.length} kernel${sheet.rows.length === 1 ? "" : "s"}`;
  element("count").textContent = words.length ? `${rows.length} of ${total} match “${words.join(" ")}”.` : "";
  element("all").textContent = state.open ? "Close all" : "Open all";
  const shown = rows.map(item);
  if (shown.length !== list.children.length || shown.some((details, at) => details !== list.children[at])) {
    const focused = document.activeElement;
    list.replaceChildren(...shown);
    if (list.contains(focused)) focused.focus({ preventScroll: true });
  }
  for (const fold of document.querySelectorAll(".lv-fold")) fold.open = Boolean(state.notes) || isPrinting;
}

function fill(target, content) {
  if (target.content !== content) target.innerHTML = target.content = content;
}

function item([kernel, cells, detail]) {
  if (!items.has(kernel)) items.set(kernel, newItem(kernel));
  const details = items.get(kernel);
  const own = data.kernels[kernel];
  fill(details.firstChild, html([...cells, ...own.found]));
  details.open = Boolean(state.open) !== toggled.has(kernel) || (isPrinting && own.prints);
  if (details.open) {
    const [link, content] = details.lastChild.children;
    link.href = address([kernel], "kernel", { ...state, open: "" });
    fill(content, html([...detail, ...own.tail]));
  }
  return details;
}

function newItem(kernel) {
  const details = document.createElement("details");
  const link = `<a class="lv-link"${hasAddress ? "" : " hidden"}>Link</a>`;
  details.innerHTML = `<summary class="lv-row"></summary><div class="lv-detail">${link}<div></div></div>`;
  details.firstChild.addEventListener("click", event => {
    event.preventDefault();
    if (!toggled.delete(kernel)) toggled.add(kernel);
    writeAddress(true);
    draw();
  });
  return details;
}

// Keeping the reader's place

function isInView(target, margin = 0) {
  const box = target.getBoundingClientRect();
  return target.isConnected && box.top >= form.getBoundingClientRect().bottom && box.bottom + margin <= innerHeight;
}

function reveal(target) {
  if (hasAddress && !isInView(target, 240)) target.scrollIntoView({ block: "start" });
}

function goTo(kernel) {
  const row = items.get(kernel)?.firstChild;
  if (!row?.isConnected || !hasAddress) return;
  row.focus({ preventScroll: true });
  reveal(row);
}

// The open row that the reader is at stays where it is, however the rows above it change.
function drawInPlace() {
  const boxes = [...list.querySelectorAll(":scope > [open]")].map(details => [details, details.getBoundingClientRect()]);
  const top = form.getBoundingClientRect().bottom;
  const [anchor, before] = boxes.find(([, box]) => box.bottom > top + 20 && box.top < innerHeight) ?? [];
  draw();
  if (anchor?.isConnected && hasAddress) scrollBy(0, anchor.getBoundingClientRect().top - before.top);
}

// The controls

form.addEventListener("submit", event => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  const isLastStep = target.id === "step" && target.value === target.max;
  const beginsSearch = target.id === "find" && !state.find;
  state[target.id] = isLastStep ? "" : target.value;
  writeAddress(target.tagName === "SELECT" || beginsSearch);
  drawInPlace();
  if (target.id === "find") reveal(element("count"));
});
element("all").addEventListener("click", () => {
  state.open = state.notes = state.open ? "" : "all";
  toggled.clear();
  writeAddress(true);
  draw();
});
document.addEventListener("click", event => {
  if (!event.target.matches(".lv-fold > summary")) return;
  event.preventDefault();
  state.notes = state.notes ? "" : "all";
  writeAddress(false);
  draw();
});
element("head").addEventListener("click", ({ target }) => {
  if (!target.dataset.kernel) return;
  const [kernel] = kernelsCalled(target.dataset.kernel);
  state.find = state.open = "";
  toggled.clear();
  toggled.add(kernel);
  writeAddress(true);
  draw();
  goTo(kernel);
});
addEventListener("popstate", readAddress);

function drawFor(paper) {
  isPrinting = paper;
  draw();
}
addEventListener("beforeprint", () => drawFor(true));
addEventListener("afterprint", () => drawFor(false));
matchMedia("print").addEventListener("change", ({ matches }) => drawFor(matches));

function fit() {
  document.documentElement.style.setProperty("--controls", `${form.offsetHeight + 8}px`);
  if (window.frameElement) frameElement.style.height = `${document.body.offsetHeight + 24}px`;
}
const observer = new ResizeObserver(fit);
observer.observe(form);
observer.observe(document.body);
fit();
readAddress();
