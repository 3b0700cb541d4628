// The results of `bench` as pictures.
#pragma once

#include "cli/bench/results.hpp"

namespace gpucrypt::cli {

/// `text` as it must be written in HTML or SVG.
std::string as_markup(std::string_view text);

/// An SVG image: for a sweep, throughput against latency; else the rates of each row.
std::string main_plot(const Results& results);

/// An SVG image of each row's share of the multiplier's ceiling; empty if no row has one.
std::string ceiling_plot(const Results& results);

/// One HTML page that needs no other file.
std::string html_page(const Results& results);

}  // namespace gpucrypt::cli
