#include "core/frontends/formats/file_job.hpp"

#include <atomic>

#include "core/frontends/formats/sources/block_reader.hpp"
#include "core/frontends/formats/sources/kept_columns.hpp"
#include "core/plumbing/support/log.hpp"

namespace gpucrypt {
namespace {

std::unique_ptr<Writer> writer_for(const Writing& writing) {
  switch (writing.format) {
    case OutputFormat::raw: return make_raw_writer(writing);
    case OutputFormat::csv: return make_table_writer(writing);
    case OutputFormat::binary: return make_binary_writer(writing);
    case OutputFormat::jsonl: break;
  }
  return make_json_writer(writing);
}

class FileFeed final : public Feed {
 public:
  FileFeed(const FileJob& job, RecordReader& input, const Writing& writing, Output& output,
           std::uint64_t bytes_done)
      : job_(job),
        input_(input),
        writing_(writing),
        output_(output),
        resumed_(bytes_done > 0),
        progress_{.total_bytes = input.total_bytes()} {
    if (progress_.total_bytes) *progress_.total_bytes -= std::min(bytes_done, *progress_.total_bytes);
  }

  std::optional<std::uint64_t> total_bytes() const override { return progress_.total_bytes; }
  bool has_slow_items() const override { return input_.reading().framing.syntax == Framing::Syntax::files; }
  bool writes_slowly() const override { return writing_.format != OutputFormat::binary; }
  bool stops_at_errors() const override {
    return job_.style.fail_fast || writing_.format == OutputFormat::binary ||
           writing_.format == OutputFormat::raw;
  }
  bool is_resumed() const override { return resumed_; }
  std::unique_ptr<Channel> make_channel() override { return std::make_unique<FileChannel>(*this); }
  void cancel() override { input_.cancel(); }

  Tally tally() const { return progress_.tally; }
  bool stopped() const { return stopped_; }
  /// True if a record had a field that `makes_secrets`.
  bool gave_secrets() const { return gave_secrets_; }

 private:
  class FileChannel final : public Channel {
   public:
    explicit FileChannel(FileFeed& feed)
        : feed_(feed), reader_(feed.input_), writer_(writer_for(feed.writing_)) {}

    std::optional<Claim> claim(const Portion& portion) override {
      // A failure must not wait for a later file in its own block, which may be a pipe.
      const bool singly = feed_.job_.style.fail_fast && feed_.has_slow_items();
      const std::optional<Claim> claim = reader_.claim(singly ? Portion{1, portion.bytes, true} : portion);
      input_bytes_ += claim ? claim->input_bytes : 0;
      return claim;
    }

    bool read(Items& items, const Portion& most) override {
      const auto tells = [&](const Field& field) { return field.makes_secrets && items.has(field); };
      const bool more = reader_.read(items, most, *writer_);
      if (std::ranges::any_of(feed_.input_.reading().schema.fields, tells)) feed_.gave_secrets_ = true;
      return more;
    }

    void write(const Answers& answers) override {
      writer_->write(answers);
      if (feed_.output_.needs_nonzero_counts()) nonzero_bytes_ = count_nonzero(writer_->text());
    }

    bool deliver() override {
      const Writer::Written written = writer_->take(feed_.uncounted_lines_);
      feed_.uncounted_lines_ += reader_.take_uncounted_lines();
      feed_.output_.write(written.bytes, written.tally, std::exchange(nonzero_bytes_, 0));
      feed_.note(written, std::exchange(input_bytes_, 0));
      return !written.stopped;
    }

    std::size_t held_bytes() const override { return writer_->held_bytes(); }

   private:
    FileFeed& feed_;
    BlockReader reader_;
    std::unique_ptr<Writer> writer_;
    std::size_t input_bytes_ = 0;
    std::uint64_t nonzero_bytes_ = 0;
  };

  void note(const Writer::Written& written, std::size_t input_bytes) {
    for (const std::string& message : written.messages) logger().error("{}", message);
    progress_.tally += written.tally;
    if (written.lacks_last) {
      progress_.tally += {1, 1};
      logger().error(
          "bare results cannot mark a failed record, so the job stops here; --output-format jsonl goes on");
    }
    progress_.input_bytes += input_bytes;
    stopped_ = written.stopped;
    if (job_.on_progress) job_.on_progress(progress_);
  }

  const FileJob& job_;
  RecordReader& input_;
  const Writing& writing_;
  Output& output_;
  bool resumed_;
  std::atomic<bool> gave_secrets_ = false;

  // Only the channel whose turn it is touches these.
  Progress progress_;
  std::uint64_t uncounted_lines_ = 0;
  bool stopped_ = false;
};

char output_separator(const FileJob& job, const Reading& reading) {
  const char read = reading.header ? reading.framing.separator : job.input.separator.value_or(',');
  if (job.named_separator == '\t' || (job.named_separator && read == '\t')) return *job.named_separator;
  return read;
}

Writing writing_for(const FileJob& job, const Operation& operation, RecordReader& input) {
  const Reading& reading = input.reading();
  const bool from_table = reading.header || job.input.format == InputFormat::csv;
  Writing writing{.format = job.format.value_or(from_table ? OutputFormat::csv : OutputFormat::jsonl),
                  .style = job.style,
                  .results = operation.results(),
                  .revisions = operation.revisions(),
                  .naming = job.input.naming,
                  .schema = reading.schema,
                  .separator = output_separator(job, reading),
                  .input_is_binary = job.input.format == InputFormat::binary};
  if (writing.format == OutputFormat::csv) writing.kept = kept_columns(input);
  return writing;
}

/// Only a table's header says beforehand which fields its records have.
bool may_have(const Reading& reading, const Field& field) {
  return !reading.header || has_name(reading.header->names, reading.options.naming.column_of(field.name));
}

void guard_secrets(const Reading& reading, Output& output) {
  const Naming& naming = reading.options.naming;
  const auto may_make_secrets = [&](const Field& field) {
    return field.makes_secrets && may_have(reading, field);
  };
  if (std::ranges::any_of(reading.schema.fields, may_make_secrets)) output.withhold();
  for (const Field& field : reading.schema.fields) {
    if (field.is_secret && naming.keeps(naming.column_of(field.name)) && may_have(reading, field))
      output.make_private();
  }
}

Tally begin_output(Output& output, const Writing& writing, const std::optional<Shard>& shard) {
  if (writing.format == OutputFormat::binary) return output.begin({.width = width_of(writing.results)}, {});
  if (writing.format != OutputFormat::csv)
    return output.begin({.is_json = writing.format == OutputFormat::jsonl}, {});
  return output.begin({.separator = writing.separator},
                      shard && shard->index != 0 ? "" : table_header(writing));
}

}  // namespace

std::size_t width_of(std::span<const ResultField> results) {
  std::size_t width = 0;
  for (const ResultField& field : results) {
    if (field.width == 0) return 0;
    if (field.type != Type::marker) width += field.width;
  }
  return width;
}

Report run_file_job(Engine& engine, Prepared& prepared, const Schema& schema, const FileJob& job) {
  RecordReader input(job.input, schema);
  engine.warm_up(prepared, job.run.schedule);
  const double warm = now();
  Output output(job.output);
  input.start();
  const Writing writing = writing_for(job, *prepared.operation, input);
  guard_secrets(input.reading(), output);
  const Tally resumed = begin_output(output, writing, job.input.shard);

  const bool stopped_earlier = job.style.fail_fast && resumed.failed > 0;
  FileFeed feed(job, input, writing, output, stopped_earlier ? 0 : input.skip(resumed.records));
  if (stopped_earlier) {
    logger().error("a record failed before the job was resumed; leave out --fail-fast to go on past it");
    feed.cancel();
  }
  if (feed.writes_slowly()) prepared.kernels.forgo_large_tables();
  const double waited = now() - warm;
  Report report = engine.run(prepared, feed, job.run);
  if (!stopped_earlier && !feed.stopped()) {
    input.require_unchanged();
    // A command that failed before the pipe leaves an empty input too.
    if (resumed.records + feed.tally().records == 0 && !job.input.shard) output.refuse_to_empty();
    if (feed.gave_secrets()) output.make_private();
    output.commit();
  }

  report.items = resumed.records + feed.tally().records;
  report.failed = resumed.failed + feed.tally().failed;
  report.resumed = resumed.records;
  report.seconds.startup -= waited;
  report.seconds.wall = now() - job.run.started;
  return report;
}

}  // namespace gpucrypt
