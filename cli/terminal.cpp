#include "cli/terminal.hpp"

#include <spdlog/sinks/base_sink.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/plumbing/support/log.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/escaping.hpp"
#include "kernels/runtime/clock.hpp"

namespace gpucrypt::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

bool has_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  return has_terminal() && (no_colour == nullptr || *no_colour == '\0');
}

/// Keeps the line ends of a message that has several lines.
std::string escaped(std::string_view text) {
  std::string safe = printable(take_line(text));
  while (!text.empty()) safe += '\n' + printable(take_line(text));
  return safe;
}

class StandardError final : public spdlog::sinks::base_sink<std::mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    std::string level;
    if (message.level >= spdlog::level::warn) {
      const bool warning = message.level == spdlog::level::warn;
      level = warning ? "warning: " : "error: ";
      if (has_colour()) level = fmt::format("\x1b[1;{}m{}\x1b[0m", warning ? 33 : 31, level);
    }
    const std::string line = fmt::format("{}gpucrypt: {}{}\n", has_terminal() ? kEraseLine : "", level,
                                         escaped({message.payload.data(), message.payload.size()}));
    std::fputs(line.c_str(), stderr);
  }

  void flush_() override {}
};

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void start_log(Verbosity verbosity) {
  constexpr spdlog::level::level_enum kLevels[] = {spdlog::level::err, spdlog::level::info,
                                                   spdlog::level::debug};
  logger().sinks() = {std::make_shared<StandardError>()};
  logger().set_level(kLevels[static_cast<int>(verbosity)]);
}

bool has_terminal() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::string in_short(double value) {
  for (const std::string_view unit : {"", " k", " M", " G"}) {
    if (value < 999.5) return fmt::format("{:.3g}{}", value, unit);
    value /= 1000;
  }
  return fmt::format("{:.3g} T", value);
}

std::string in_short_time(double seconds) {
  return seconds < 0.9995 ? fmt::format("{:.3g} ms", 1000 * seconds) : fmt::format("{:.3g} s", seconds);
}

ProgressBar::ProgressBar(bool wanted)
    : enabled_(wanted && has_terminal()), started_(now()), next_draw_(started_ + 0.2) {}

bool ProgressBar::due() const { return enabled_ && now() >= next_draw_; }

void ProgressBar::draw(std::optional<double> fraction, std::string_view text) {
  if (!due()) return;
  std::string line(text);
  if (fraction && *fraction > 0) {
    constexpr int kCells = 20;
    const double done = std::min(*fraction, 1.0);
    line =
        fmt::format("[{:<{}}] {:3.0f}%  {}  {:.0f} s left", std::string(static_cast<int>(done * kCells), '#'),
                    kCells, 100 * done, text, (now() - started_) * (1 - done) / done);
  }
  std::fputs(fmt::format("{}{}", kEraseLine, line.substr(0, terminal_width() - 1)).c_str(), stderr);
  drawn_ = true;
  next_draw_ = now() + 0.1;
}

void ProgressBar::erase() {
  if (std::exchange(drawn_, false)) std::fwrite(kEraseLine.data(), 1, kEraseLine.size(), stderr);
}

}  // namespace gpucrypt::cli
