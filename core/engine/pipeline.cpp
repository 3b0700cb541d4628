#include "core/engine/pipeline.hpp"

#include <ctime>
#include <limits>
#include <thread>

#include "core/support/log.hpp"
#include "core/support/turns.hpp"

namespace gpucrypt {
namespace {

/// A block on its way.
struct Ticket {
  std::uint64_t turn;
  Gpu* gpu;
  std::size_t results = 0;
  std::exception_ptr error;
};

/// Permits only hold a job to fewer threads than cores. The operating system shares all cores better.
int permits_for(int threads) { return threads < cpu_threads() ? threads : std::numeric_limits<int>::max(); }

/// The calling thread's own time, which does not grow while other workers have its core.
double thread_seconds() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

class Workers {
 public:
  explicit Workers(Pipeline& pipeline)
      : job_(pipeline),
        cores_(permits_for(pipeline.scheduler.threads())),
        progress_{.total_bytes = job_.reader.total_bytes()} {}

  Tally run() {
    const std::uint64_t skipped = job_.reader.skip(job_.output.resumed().records);
    if (progress_.total_bytes) *progress_.total_bytes -= std::min(skipped, *progress_.total_bytes);
    work(0);
    // Reading has ended, so no more threads are started, and none need wait for a GPU.
    job_.scheduler.release_workers();
    for (std::thread& thread : threads_) thread.join();
    if (error_) std::rethrow_exception(error_);
    return progress_.tally;
  }

 private:
  void work(int number) {
    Block block;
    std::optional<BlockWorker> worker;
    while (std::optional<Ticket> ticket = take(number, block)) {
      try {
        if (!ticket->error) {
          if (!worker) worker.emplace(job_.operation, job_.options, job_.engine);
          process(block, *worker, *ticket);
        }
      } catch (...) {
        ticket->error = std::current_exception();
      }
      write_in_turn(block, worker ? &worker->results() : nullptr, *ticket);
    }
  }

  /// Reads the next block. Empty if there is none, or if this worker is no longer needed.
  std::optional<Ticket> take(int number, Block& block) {
    job_.scheduler.give_way_to_gpu(number);
    const std::scoped_lock lock(read_mutex_);
    if (input_ended_) return std::nullopt;
    const Scheduler::Assignment assignment = job_.scheduler.next();
    if (number >= assignment.workers) return std::nullopt;

    Ticket ticket{.turn = turns_given_, .gpu = assignment.gpu};
    try {
      input_ended_ = !job_.reader.read(block, assignment.max_records, assignment.max_bytes);
      if (input_ended_) return std::nullopt;
      job_.reader.read_ahead(assignment.blocks_ahead, assignment.max_records, assignment.max_bytes);
      if (const int workers = std::ssize(threads_) + 1; workers < assignment.workers) {
        threads_.emplace_back(&Workers::work, this, workers);
      }
    } catch (...) {
      input_ended_ = true;
      ticket.error = std::current_exception();
    }
    ++turns_given_;
    return ticket;
  }

  void process(Block& block, BlockWorker& worker, Ticket& ticket) {
    Meters& meters = job_.engine.meters;
    std::unique_lock core(cores_);
    const double start = now();
    const double used_before = thread_seconds();
    worker.pack(block);
    meters.parse.add_since(start);
    const double used_to_pack = thread_seconds();

    if (ticket.gpu != nullptr) core.unlock();
    worker.compute(ticket.gpu);
    if (ticket.gpu != nullptr) core.lock();

    const double in_kernel = thread_seconds() - used_to_pack;
    const double computed = now();
    ticket.results = worker.finish();
    ticket.error = worker.job_error();
    meters.write.add_since(computed);
    if (ticket.gpu == nullptr) {
      job_.scheduler.observe(
          {block.size(), block.input_bytes, thread_seconds() - used_before, in_kernel, block.starved});
    }
  }

  void write_in_turn(const Block& block, const ResultWriter* results, const Ticket& ticket) {
    writing_.begin(ticket.turn);
    try {
      if (!stopped_ && ticket.results > 0) write(block, *results, ticket.results);
      if (!stopped_ && ticket.error) std::rethrow_exception(ticket.error);
    } catch (...) {
      error_ = std::current_exception();
      stop();
    }
    writing_.end();
  }

  void write(const Block& block, const ResultWriter& results, std::size_t count) {
    const double start = now();
    job_.output.write(results.lines(), {count, results.failures()});
    job_.engine.meters.write.add_since(start);
    for (const std::string& message : results.messages()) logger().error("{}", message);

    progress_.tally.records += count;
    progress_.tally.failed += results.failures();
    progress_.input_bytes += block.input_bytes;
    if (job_.on_progress) job_.on_progress(progress_);
    if (job_.options.fail_fast && results.failures() > 0) stop();
  }

  void stop() {
    stopped_ = true;
    job_.reader.cancel();
  }

  Pipeline& job_;
  Permits cores_;  ///< In order, or a block could wait for a core while all later ones wait for it.

  std::mutex read_mutex_;
  bool input_ended_ = false;
  std::uint64_t turns_given_ = 0;
  std::vector<std::thread> threads_;

  Turns writing_{1};

  // Only the worker whose turn it is touches these.
  Progress progress_;
  bool stopped_ = false;
  std::exception_ptr error_;
};

}  // namespace

Tally Pipeline::run() { return Workers(*this).run(); }

}  // namespace gpucrypt
