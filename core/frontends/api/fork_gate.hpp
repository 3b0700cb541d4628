// Keeps a fork from copying the library in the middle of its work. The child has only the forking thread, so
// a lock that another held, in OpenSSL or around a static, would stay locked for ever.
#pragma once

namespace gpucrypt {

/// Every way into the library holds one. A fork waits until none is held, but only for a few seconds, since
/// a holder may be reading a pipe.
class ForkGate {
 public:
  ForkGate();
  ForkGate(const ForkGate&) = delete;
  ForkGate& operator=(const ForkGate&) = delete;
  ~ForkGate();

  /// Throws a JobError in the child of a fork that gave up waiting.
  static void require_clean_fork();

  static bool fork_waits();
  /// For a holder that has no lock, and whose threads have all ended.
  static void let_fork_pass();
};

}  // namespace gpucrypt
