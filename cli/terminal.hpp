// Standard error: the log, the progress bar, and figures for people.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gpucrypt::cli {

enum class Verbosity { quiet, normal, verbose };

/// Sends spdlog's messages to standard error, with control characters escaped.
void start_log(Verbosity verbosity);

/// True if standard error is a terminal that can redraw a line.
bool has_terminal();

/// "950", "36.2 k", "2.41 M".
std::string in_short(double value);

/// "0.25 ms", "36.2 ms", "2.41 s".
std::string in_short_time(double seconds);

/// One line that redraws itself, at most ten times a second and only on a terminal.
class ProgressBar {
 public:
  explicit ProgressBar(bool wanted);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  /// True if `draw` would draw now.
  bool due() const;
  void draw(std::optional<double> fraction, std::string_view text);
  void erase();

 private:
  bool enabled_;
  bool drawn_ = false;
  double started_;
  double next_draw_;
};

}  // namespace gpucrypt::cli
