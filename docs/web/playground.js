// Step through training. Every number comes from `tutor`; this file only asks and draws.
import { Board } from "./board.js";
import { button, element, row, say } from "./elements.js";
import { couldNotLoad, loading, Python } from "./python.js";
import { count, verdict } from "./verdict.js";

const MOST_POINTS = 40;
const GATE = { low: -1.5, high: 2.5, snap: 0.125, tick: 1 };
const SETS = {
  rectangles: [say("Rectangles", "長方形"), { low: -50, high: 175, snap: 5, tick: 50 }],
  and_gate: ["AND", GATE],
  or_gate: ["OR", GATE],
  xor_gate: ["XOR", GATE],
  own: [say("My own points", "自分で点を置く"), { low: -5, high: 5, snap: 0.25, tick: 1 }],
};

export function start(root) {
  const python = new Python();
  const message = element("output");
  const open = button(say("Start the playground", "プレイグラウンドを開始"), async () => {
    open.disabled = true;
    message.textContent = loading;
    try {
      play(root, python, await python.ask(["playground.examples"]));
    } catch (error) {
      message.textContent = couldNotLoad(error);
      open.disabled = false;
    }
  });
  root.append(row(open, python.progress, message));
}

function play(root, python, examples) {
  const labelled = (text, control) => element("label", {}, text, control);
  const menu = (choices) =>
    element("select", {}, ...choices.map(([v, text]) => new Option(text, v)));
  const number = (value) =>
    element("input", { type: "number", step: "any", value, oninput: restart });

  const board = new Board(GATE);
  const data = menu(Object.entries(SETS).map(([name, [title]]) => [name, title]));
  const tool = menu([
    [1, say("adds ● +1", "● +1 を追加")],
    [-1, say("adds ▲ −1", "▲ −1 を追加")],
    [0, say("removes a point", "点を削除")],
  ]);
  const bias = element("input", { type: "checkbox", onchange: restart });
  const [rate, ...weights] = [1, 0, 0, 0].map(number);
  const slider = element("input", {
    type: "range",
    value: 0,
    ariaLabel: say("Updates", "更新回数"),
  });
  const [counter, arithmetic, summary] = ["count", "readout", "verdict"].map((className) =>
    element("output", { className }),
  );
  let [points, wanted, shown, timer, isBusy, isStale] = [[], 0, null, null, false, false];

  function draw(state) {
    const w = state.w ?? [0, 0];
    const foot = board.draw(w.slice(-2), w.length === 3 ? w[0] : 0);
    if (foot) {
      const scale = (board.view.high - board.view.low) / 8 / Math.hypot(...w.slice(-2));
      const tail = w.length === 3 ? foot : [0, 0];
      board.arrow("w", tail, [tail[0] + scale * w.at(-2), tail[1] + scale * w.at(-1)]);
    }
    points.forEach(({ handle }, index) => {
      handle.classList.toggle("current", index === state.row);
      handle.classList.toggle("blocking", Boolean(state.blocking?.includes(index)));
    });
    Object.assign(slider, { max: state.total ?? 0, value: state.updates ?? 0 });
    counter.textContent = state.w ? count(state) : "";
    arithmetic.textContent = state.arithmetic ?? "";
    summary.textContent = state.error ?? verdict(state);
    shown = state;
  }

  async function ask() {
    const start = weights.slice(bias.checked ? 0 : 1).map((input) => input.valueAsNumber);
    if (points.length === 0)
      return { error: say("Click to add points.", "クリックして点を置きましょう。") };
    if (![...start, rate.valueAsNumber].every(Number.isFinite)) {
      return {
        error: say("The start and rate need numbers.", "初期値と学習率には数を入れてください。"),
      };
    }
    const rows = points.map(({ at, label }) => ({ at, label }));
    const setup = { points: rows, bias: bias.checked, start, rate: rate.valueAsNumber };
    const failed = (error) => ({ error: couldNotLoad(error) });
    return python.ask(["playground.moment", setup, wanted]).catch(failed);
  }

  // During a drag, changes outrun answers. Only the latest is asked about.
  async function go(updates) {
    [wanted, isStale] = [Math.max(0, updates), true];
    if (isBusy) return;
    isBusy = true;
    while (isStale) {
      isStale = false;
      const state = await ask();
      if (!isStale) draw(state);
    }
    wanted = shown.updates ?? 0;
    if (wanted === (shown.total ?? 0)) pause();
    isBusy = false;
  }

  function pause() {
    timer = clearInterval(timer);
    playButton.textContent = say("Play", "再生");
  }

  function restart() {
    pause();
    weights[0].disabled = !bias.checked;
    go(0);
  }

  function add(at, label) {
    if (points.length >= MOST_POINTS) {
      summary.textContent = say(
        `The limit is ${MOST_POINTS} points.`,
        `点は${MOST_POINTS}個までです。`,
      );
      return null;
    }
    const point = { at, label };
    point.handle = board.handle(point, `y = ${label}`, label > 0 ? "●" : "▲", restart);
    point.handle.classList.add(label > 0 ? "plus" : "minus");
    const remove = () => {
      point.handle.remove();
      points = points.filter((other) => other !== point);
      restart();
    };
    point.handle.onclick = () => tool.value === "0" && remove();
    point.handle.onkeyup = ({ key }) => ["Delete", "Backspace"].includes(key) && remove();
    points.push(point);
    restart();
    return point.handle;
  }

  data.onchange = () => {
    for (const { handle } of points.splice(0)) handle.remove();
    board.view = SETS[data.value][1];
    bias.checked = data.value !== "rectangles";
    for (const { at, label } of examples[data.value] ?? []) add(at, label);
    restart();
  };
  board.svg.onclick = (event) =>
    tool.value !== "0" && add(board.pointerAt(event), Number(tool.value));
  slider.oninput = () => go(slider.valueAsNumber);
  const addButton = button(say("Add a point", "点を追加"), () => {
    const middle = (board.view.low + board.view.high) / 2;
    add(board.snapped([middle, middle]), Number(tool.value) || 1)?.focus();
  });
  const playButton = button("", () => {
    if (timer) return pause();
    timer = setInterval(() => go(wanted + 1), 600);
    playButton.textContent = say("Pause", "停止");
    go(wanted === shown.total ? 0 : wanted + 1);
  });

  const controls = element(
    "div",
    {},
    row(
      button(say("Back", "戻る"), () => go(wanted - 1)),
      button(say("Step", "進む"), () => go(wanted + 1)),
      playButton,
      button(say("End", "最後へ"), () => go(Number.MAX_SAFE_INTEGER)),
    ),
    slider,
    counter,
    arithmetic,
    summary,
  );
  const settings = row(
    labelled(say("Data", "データ"), data),
    labelled(say("Bias", "バイアス"), bias),
    labelled(say("Rate", "学習率"), rate),
    ...weights.map((input, i) =>
      labelled(`${i ? "" : say("Start ", "初期値 ")}w${"₀₁₂"[i]}`, input),
    ),
    labelled(say("A click", "クリックで"), tool),
    addButton,
  );
  root.replaceChildren(settings, board.root, controls);
  data.onchange();
  data.focus();
}
