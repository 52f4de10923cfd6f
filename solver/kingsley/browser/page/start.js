// Puts the page into her language, and starts it. It is in old JavaScript, so that any browser can say what it lacks.

(function () {
  var folder = document.currentScript.src.replace(/start\.js$/, "");
  var otherPages = JSON.parse(document.getElementById("other-pages").textContent);

  function keptLanguage() {
    try {
      return JSON.parse(localStorage.getItem("kingsley language"));
    } catch (refusal) {
      return null;
    }
  }

  function language() {
    var linked = /[?&]language=([^&]+)/.exec(location.search);
    var wishes = [linked && linked[1], keptLanguage()].concat(navigator.languages || [navigator.language]);
    var codes = wishes.map(function (tag) { return String(tag).split("-")[0].toLowerCase(); });
    return codes.filter(function (code) { return code === "en" || otherPages.hasOwnProperty(code); })[0] || "en";
  }

  function translate(code) {
    var page = new DOMParser().parseFromString(otherPages[code], "text/html");
    document.documentElement.lang = code;
    document.getElementById("words").textContent = page.getElementById("words").textContent;
    document.body.innerHTML = page.body.innerHTML;
  }

  function say(sentence) {
    document.getElementById("loading-words").textContent = document.getElementById("loading").getAttribute(sentence);
  }

  function isSupported() {
    var needs = ["WebAssembly", "Worker", "DecompressionStream", "HTMLDialogElement", "BroadcastChannel", "CSS"];
    return needs.every(function (name) { return window[name]; }) && CSS.supports("selector(:has(a))");
  }

  if (language() !== "en") translate(language());
  if (location.protocol === "file:") return say("data-no-server");
  if (!isSupported()) return say("data-unsupported");
  var script = document.createElement("script");
  script.type = "module";
  script.src = folder + "play.js";
  script.onerror = function () { say("data-not-loaded"); };
  document.head.appendChild(script);
})();
