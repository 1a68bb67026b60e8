// The search has a syntax of its own, in which --group is an error. This takes a query as typed.
function asTyped(query) {
  const words = query.split(/[\s+:~^*"\\]+|(?<=\w)-/).filter(Boolean);
  // Each word is sought as a prefix, so a short one in a pasted message would match every page.
  const telling = words.length > 3 ? words.filter((word) => word.length > 3) : words;
  return telling.join(" ").replaceAll("-", "\\\\\\-"); // it is unescaped twice
}

window.Worker = class extends window.Worker {
  postMessage(message) {
    const isQuery = typeof message.data === "string";
    super.postMessage(isQuery ? { ...message, data: asTyped(message.data) } : message);
  }
};
