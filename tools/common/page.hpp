// What the tools' HTML pages share. Each is one file, and may load nothing else.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace tools {

/// All that comes before a page's contents. `style` adds to the shared one.
inline std::string page_head(const std::string& title, const std::string& style) {
  return R"page(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>)page" +
         title + R"page(</title>
<style>
:root { color-scheme: light dark; --ink: #1b2330; --soft: #566173; --paper: #fff; --line: #dde2ea; }
@media (prefers-color-scheme: dark) { :root { --ink: #e8ecf2; --soft: #a3adbd; --paper: #151a22; --line: #323b49; } }
* { box-sizing: border-box; }
body { max-width: 72rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; font: 15px/1.45 system-ui, sans-serif;
       color: var(--ink); background: var(--paper); overflow-wrap: anywhere; }
h1 { margin: 0 0 .75rem; font-size: clamp(1.5rem, 5vw, 2.3rem); line-height: 1.15; }
h2 { margin: 2rem 0 .25rem; font-size: 1.2rem; }
p, ul { margin: .4rem 0; color: var(--soft); }
ul { padding-left: 1.2rem; }
.bar { display: flex; height: .9rem; border-radius: 3px; overflow: hidden; print-color-adjust: exact; }
.key span { margin-right: 1.2rem; white-space: nowrap; display: inline-block; }
.key i { display: inline-block; width: .8em; height: .8em; margin-right: .4em; border-radius: 2px; }
summary, button { cursor: pointer; }
.wide { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; overflow-wrap: break-word; }
th, td { padding: .35rem .5rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; })page" +
         style + "</style>\n";
}

/// The bytes of a PNG file as a URL, in Base64.
inline std::string png_url(std::string_view png) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url = "data:image/png;base64,";
  for (std::size_t at = 0; at < png.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(png.size() - at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) bits = bits << 8U | (i < count ? static_cast<unsigned char>(png[at + i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) url += i <= count ? digits[bits >> (18 - 6 * i) & 63U] : '=';
  }
  return url;
}

}  // namespace tools
