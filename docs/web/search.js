// The theme indexes 法線ベクトル as two words, but looks it up as one and finds nothing.
// So part a query wherever kanji meets kana, on its way to the search worker.
{
  const post = Worker.prototype.postMessage;
  const joint = /(?<=\p{sc=Han})(?=[ぁ-ー])|(?<=[ぁ-ー])(?=\p{sc=Han})/gu;
  Worker.prototype.postMessage = function (message, ...rest) {
    const isQuery = typeof message?.data === "string";
    const parted = isQuery ? { ...message, data: message.data.replace(joint, " ") } : message;
    post.call(this, parted, ...rest);
  };
}
