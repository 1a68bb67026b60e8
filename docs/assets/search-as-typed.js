// The search has a syntax of its own, in which --group is an error. This takes a query as typed.
window.Worker = class extends window.Worker {
  postMessage(message) {
    const isQuery = typeof message.data === "string";
    const typed = (query) => query.replace(/[+:~^*"\\]/g, " ").replace(/(?<!\w)-/g, "\\-");
    super.postMessage(isQuery ? { ...message, data: typed(message.data) } : message);
  }
};
