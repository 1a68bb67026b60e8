// Search runs in a web worker, which browsers refuse to a page that was opened from the disk.
// There it runs in a hidden frame instead. Material would fetch such a script from the network.
if (location.protocol === "file:") {
  window.Worker = class extends EventTarget {
    constructor(url) {
      super();
      const frame = document.createElement("iframe");
      frame.hidden = true;
      document.body.append(frame);
      const scope = frame.contentWindow;
      scope.postMessage = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
      const script = scope.document.createElement("script");
      const loaded = new Promise((resolve) => (script.onload = resolve));
      script.src = url;
      scope.document.head.append(script);
      this.deliver = (data) =>
        loaded.then(() => scope.dispatchEvent(new scope.MessageEvent("message", { data })));
    }

    postMessage(data) {
      this.deliver(data);
    }
  };
}
