// The style and the script of the page. It reads well without the script, which only sorts and searches.
#pragma once

namespace info {

inline constexpr const char* page_style = R"page(
:root { --vulkan: #1f77b4; --gles: #e07b1a; --also: #f4cfa8; --no_report: #aab2bf; }
@media (prefers-color-scheme: dark) { :root { --also: #6d4a28; } }
.whole { height: 2.2rem; }
.vulkan { background: var(--vulkan); } .gles { background: var(--gles); }
.also { background: var(--also); } .no_report { background: var(--no_report); }
.row { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 4fr) 11.5rem; gap: .1rem 1rem; align-items: center;
       padding: .3rem 0; border-bottom: 1px solid var(--line); }
.row > span { text-align: right; color: var(--soft); font-variant-numeric: tabular-nums; }
.splits { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 28rem), 1fr)); gap: 0 3rem; }
input { width: min(100%, 24rem); margin: .4rem .8rem .4rem 0; padding: .5rem; font: inherit; }
th button { padding: 0; border: 0; background: none; color: inherit; font: inherit; white-space: nowrap; }
[aria-sort=ascending] button::after { content: " \25B2"; } [aria-sort=descending] button::after { content: " \25BC"; }
#models { min-width: 56rem; }
#models td:nth-child(2) { white-space: nowrap; }
#models td:nth-child(7) { width: 34%; overflow-wrap: anywhere; }
@media (max-width: 40rem) { .row { grid-template-columns: minmax(0, 1fr) 11.5rem; } .row > :first-child { grid-column: 1 / -1; } }
)page";

inline constexpr const char* page_script = R"page(<script>
const table = document.getElementById("models"), search = document.getElementById("search");
const rows = [...table.tBodies[0].rows], headers = [...table.tHead.rows[0].cells];
const texts = new Map(rows.map(row => [row, [...row.cells].map(cell => cell.textContent).join(" ").toLowerCase()]));
search.addEventListener("input", () => {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const row of rows) row.hidden = !words.every(word => texts.get(row).includes(word));
  document.getElementById("found").textContent = `${rows.filter(row => !row.hidden).length} of ${rows.length}`;
});
const byWords = new Intl.Collator("en", {numeric: true}).compare;
headers.forEach((header, column) => header.addEventListener("click", () => {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const order = (a, b) => a.dataset.value ? a.dataset.value - b.dataset.value : byWords(a.textContent, b.textContent);
  table.tBodies[0].replaceChildren(...rows.sort((a, b) => sign * order(a.cells[column], b.cells[column])));
}));
</script>
</html>
)page";

}  // namespace info
