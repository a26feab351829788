"""Opening pages from disk in a browser with no network, and listing their rendering errors."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest

VIEWS = [(1300, "light"), (360, "light"), (360, "dark"), (1300, "dark")]

# Folded tables, code and solutions are opened, since a reader can open them.
_CONTENT_SCRIPT = """async () => {
  document.querySelectorAll("article details").forEach((node) => { node.open = true; });
  await window.MathJax?.startup?.promise;
  const all = (selector) => [...document.querySelectorAll(selector)];
  await Promise.allSettled(all("img").map((image) => image.decode()));
  const start = (text) => text.trim().slice(0, 60);
  const described = (text) => text?.trim() && !/\\.(png|svg|jpe?g)$/.test(text);
  const prose = document.querySelector("article")?.cloneNode(true) ?? document.createElement("p");
  prose.querySelectorAll("pre, code, .math, .clinsift").forEach((node) => node.remove());
  return {
    anchors: all("[id], a[name]").map((node) => node.id || node.name),
    links: all("a[href]").map((node) => node.href),
    errors: [
      ...all("img").filter((node) => !node.naturalWidth).map((node) => `missing image: ${start(node.src)}`),
      ...all("article img").filter((node) => !described(node.alt)).map((node) => `no alt text: ${start(node.src)}`),
      ...all("article .math")
        .filter((node) => !node.querySelector("mjx-container") || node.querySelector("[data-mjx-error], [fill=red]"))
        .map((node) => `formula not drawn: ${start(node.textContent)}`),
      ...(prose.textContent.match(/\\$\\$|\\\\(frac|sum|text)\\b/g) ?? []).map((node) => `formula not drawn: ${node}`),
    ],
  };
}"""

# The theme hides what sticks out of the page, so such content is cut off and not scrolled to: both are errors.
_LAYOUT_SCRIPT = """async (scheme) => {
  const root = document.documentElement, errors = [];
  for (let waits = 0; waits < 200 && (root.dataset.theme ?? scheme) !== scheme; waits++)
    await new Promise((resume) => setTimeout(resume, 10));
  const article = document.querySelector("article") ?? document.body;
  if (root.scrollWidth > root.clientWidth) errors.push(`sideways scroll: ${root.scrollWidth} pixels`);
  const edge = Math.min(root.clientWidth, article.getBoundingClientRect().right) + 2;
  const search = (parent) => {
    for (const node of parent.children) {
      if (node.matches("mjx-assistive-mml, .headerlink")) continue;
      if (node.getBoundingClientRect().right > edge) errors.push(`sideways scroll: ${node.outerHTML.slice(0, 90)}`);
      else if (getComputedStyle(node).overflowX === "visible" && !node.matches("svg")) search(node);
    }
  };
  search(article);
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const lightness = (element) => {
    const layers = [];
    for (let node = element; node; node = node.parentElement) layers.unshift(getComputedStyle(node).backgroundColor);
    return [["white", ...layers], [getComputedStyle(element).color]].map((colours) => {
      for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((value) => (value / 255) ** 2.2);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    });
  };
  if ((lightness(article)[0] < 0.5) !== (scheme === "dark")) errors.push("wrong theme");
  const kinds = new Map();
  for (const node of article.querySelectorAll("p, pre, summary, caption, figcaption, th, tr:nth-child(-n+2) td"))
    kinds.set(`${[node.tagName, node.className, node.closest("[class]").className, node.parentElement.rowIndex]}`,
      node);
  for (const node of kinds.values()) {
    const pair = lightness(node);
    if (Math.max(...pair) / Math.min(...pair) < 3) errors.push(`faint text: ${node.outerHTML.slice(0, 90)}`);
  }
  return errors;
}"""
_NO_ANIMATION_CSS = "*, ::before, ::after { transition: none !important; animation: none !important }"


@contextmanager
def launch_browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("needs chromium on the PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        flags = ["--disable-background-networking", "--disable-component-update"]
        yield driver.chromium.launch(executable_path=chromium, args=flags)


@contextmanager
def open_monitored_page(chromium, errors):
    """Yield a page that loads only local files, and appends each other request and console error to `errors`."""

    def abort_request(route):
        errors.append(f"outside request: {route.request.url}")
        route.abort()

    page = chromium.new_page(offline=True)
    page.route(lambda url: not url.startswith(("file:", "data:")), abort_request)
    page.on("console", lambda message: message.type == "error" and errors.append(f"console error: {message.text}"))
    page.on("pageerror", lambda error: errors.append(f"console error: {error}"))
    try:
        yield page
    finally:
        page.close()


def find_page_errors(chromium, html_directory):
    """Return the errors of the pages below `html_directory`, in each of `VIEWS`."""
    paths = [
        path
        for path in sorted(html_directory.rglob("*.html"))
        if "_static" not in path.relative_to(html_directory).parts
    ]
    errors_by_path, anchors, links, errors = {}, {}, {}, []
    with open_monitored_page(chromium, errors) as page:
        for path in paths:
            page.goto(path.as_uri())
            page.add_style_tag(content=_NO_ANIMATION_CSS)
            content = page.evaluate(_CONTENT_SCRIPT)
            anchors[path], links[path] = set(content["anchors"]), set(content["links"])
            for width, scheme in VIEWS[:: -1 if len(errors_by_path) % 2 else 1]:  # a change of view is the slow step
                page.set_viewport_size({"width": width, "height": 800})
                page.emulate_media(color_scheme=scheme)
                errors += [f"{error} ({width} pixels, {scheme})" for error in page.evaluate(_LAYOUT_SCRIPT, scheme)]
            errors_by_path[path] = [*errors, *content["errors"]]
            errors.clear()
    for path in paths:
        errors_by_path[path] += [
            f"broken link: {link}" for link in sorted(links[path]) if _is_broken(link, html_directory, anchors)
        ]
    return [
        f"{path.relative_to(html_directory).as_posix()}: {error}" for path in paths for error in errors_by_path[path]
    ]


def _is_broken(link, html_directory, anchors):
    parts = urlsplit(link)
    if parts.scheme != "file":
        return False
    target = Path(url2pathname(parts.path))
    exists = target.is_file() and target.is_relative_to(html_directory)
    return not exists or (bool(parts.fragment) and unquote(parts.fragment) not in anchors.get(target, ()))


def search_site(chromium, html_directory, query):
    """Return the pages that the search box finds for `query`, and any page errors."""
    errors = []
    with open_monitored_page(chromium, errors) as page:
        page.goto((html_directory / "index.html").as_uri())
        page.locator(".search-button__button:visible").first.click()
        page.locator("#pst-search-dialog input[name=q]").fill(query)
        page.keyboard.press("Enter")
        page.wait_for_url("**/search.html?*")
        page.wait_for_function("/finished|did not match/.test(document.querySelector('.search-summary')?.textContent)")
        result_paths = page.locator("ul.search a").evaluate_all("links => links.map((node) => node.pathname)")
    return {Path(url2pathname(path)).relative_to(html_directory).as_posix() for path in result_paths}, errors
