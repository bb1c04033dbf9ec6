// The geometry lessons' moving picture. It needs no Python, so it answers at once.
import { Board } from "./board.js";
import { element, say } from "./elements.js";

export function start(root, settings) {
  const [w, x] = [settings.w, settings.x].map((text) => ({ at: text.split(",").map(Number) }));
  const board = new Board({ low: -5, high: 5, snap: 0.25, tick: 1 });
  const readout = element("output", { className: "readout" });

  function draw() {
    board.draw(w.at);
    const [[a, b], [c, d]] = [w.at, x.at];
    const dot = a * c + b * d;
    const turn = Math.atan2(a * d - b * c, dot);
    const hasAngle = (a || b) && (c || d);
    if (hasAngle) {
      const turns = Array.from({ length: 25 }, (_, i) => Math.atan2(b, a) + (turn * i) / 24);
      board.shape("arc", ...turns.map((t) => [0.7 * Math.cos(t), 0.7 * Math.sin(t)]));
    }
    if (a || b) board.arrow("w", [0, 0], w.at);
    if (c || d) board.arrow("x", [0, 0], x.at);
    const sides = [
      say("negative: the far side from w", "負：w と反対の側"),
      say("zero: a tie", "0：タイ"),
      say("positive: the side that w points to", "正：w が指している側"),
    ];
    const degrees = `${((Math.abs(turn) * 180) / Math.PI).toFixed(1)}°`;
    readout.textContent = [
      `w = (${w.at.join(", ")})   x = (${x.at.join(", ")})`,
      hasAngle
        ? `θ = ${degrees}`
        : say("A zero vector has no angle.", "零ベクトルに角度はありません。"),
      `w·x = ${dot}`,
      sides[Math.sign(dot) + 1],
    ].join("\n");
  }

  board.handle(w, "w", "w", draw).classList.add("w");
  board.handle(x, "x", "x", draw).classList.add("x");
  const help = say(
    "Drag w or x, or select one and use the arrow keys.",
    "w や x をドラッグしてみましょう。選択して矢印キーでも動かせます。",
  );
  root.append(board.root, element("div", {}, element("p", {}, help), readout));
  draw();
}
