// The playground's state, in words.
import { say } from "./elements.js";

export function count({ updates, total, bound }) {
  const limit = bound ?? say("none", "なし");
  return say(
    `Update ${updates} of ${total}. Bound: ${limit}`,
    `更新 ${updates} / ${total} 回　上界：${limit}`,
  );
}

export function verdict({ separable, stop, sizes, needsBias }) {
  const data = {
    true: say(`Separable (${sizes}).`, `線形分離可能です（${sizes}）。`),
    false: say(
      "Not separable: no line has all the ringed points strictly on their own sides.",
      "線形分離できません。丸で囲んだ点をすべて正しい側に置く直線はありません。",
    ),
    null: say("Too close to tell.", "際どすぎて判定できません。"),
  };
  const run = {
    converged: say("Training converges.", "学習は収束します。"),
    cycle: say(
      "w repeats, so training would never end.",
      "w が同じ値に戻るので、学習は終わりません。",
    ),
    max_epochs: say(
      "This run stops at the epoch limit.",
      "この学習はエポック数の上限で止まります。",
    ),
  };
  const advice = needsBias ? say("Try a bias.", "バイアスを試してみましょう。") : "";
  return `${data[separable]} ${run[stop]} ${advice}`;
}
