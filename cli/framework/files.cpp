#include "cli/framework/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <iconv.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <list>
#include <memory>
#include <mutex>
#include <random>

#include "cli/framework/guard.hpp"
#include "cli/framework/refusal.hpp"
#include "simulator/language/syntax/characters.hpp"

namespace pram::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_to(const char* verb, const fs::path& path, int error = errno) {
  refuse("file", {}, fmt::format("cannot {} {}: {}", verb, path.string(), std::strerror(error)));
}

// The unfinished files, where a signal handler can find them.
std::array<std::atomic<const char*>, 256> drafts;

void remove_drafts_and_die(int signal) {
  for (const auto& draft : drafts) {
    if (const char* path = draft.load()) unlink(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void catch_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // A signal that the parent ignores, as nohup does, stays ignored.
    if (std::signal(signal, remove_drafts_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // so that a file past `ulimit -f` fails as on a full disk
}

void replace_draft(const char* old_path, const char* new_path) {
  for (auto& draft : drafts) {
    const char* expected = old_path;
    if (draft.compare_exchange_strong(expected, new_path)) return;
  }
}

bool is_written_directly(const fs::path& path) {
  std::error_code unknown;
  return fs::exists(path, unknown) &&
         (!fs::is_regular_file(path, unknown) || fs::equivalent(path, "/dev/stdout", unknown));
}

void sync_to_disk(const std::string& draft, const fs::path& path) {
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CLOEXEC);
  const int error = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
  close(descriptor);
  if (error != 0) refuse_to("write", path, error);
}

enum class Purpose : std::uint8_t { input, peek };

std::string read_bytes(const fs::path& path, std::size_t most, Purpose purpose) {
  const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin
                                                                     : std::fopen(path.c_str(), "rb"));
  if (!file) refuse_to("read", path);
  if (purpose == Purpose::input) protect_file(file.get(), path);
  std::string text;
  std::error_code no_size;
  if (const auto size = fs::file_size(path, no_size); !no_size)
    text.reserve(std::min<std::size_t>(size, most));
  std::array<char, 1 << 16> block;
  while (const auto count =
             std::fread(block.data(), 1, std::min(block.size(), most - text.size()), file.get())) {
    text.append(block.data(), count);
  }
  if (std::ferror(file.get())) refuse_to("read", path);
  return text;
}

// iconv takes the byte order from the mark. What it cannot convert is left for the reader to refuse.
std::string as_utf8(std::string bytes) {
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return bytes;
  std::string text(bytes.size() / 2 * 3, '\0');
  char *from = bytes.data(), *to = text.data();
  std::size_t unread = bytes.size(), room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 ? text : bytes;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most) {
  std::string bytes = read_bytes(path, most, Purpose::input);
  if (bytes.size() == most) return bytes;
  return as_utf8(std::move(bytes));
}

std::string peek_file(const fs::path& path, std::size_t most) {
  return as_utf8(read_bytes(path, most, Purpose::peek));
}

std::string ending_of(const fs::path& path) { return syntax::lower_case(path.extension().string()); }

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  static std::once_flag once;
  std::call_once(once, catch_signals);
  check_output(path_);
  if (!is_written_directly(path_)) {
    claim_output(path_);
    std::error_code error;
    target_ = fs::weakly_canonical(path_, error);
    if (error) refuse_to("write", path_, error.value());
    if (access(target_.c_str(), W_OK) != 0 && errno != ENOENT) refuse_to("write", path_);
    draft_ = target_.parent_path() / fmt::format(".pram-{:08x}.part", std::random_device()());
    replace_draft(nullptr, draft_.c_str());
  }
  stream_.open(draft_.empty() ? path_ : fs::path(draft_), std::ios::binary);
  if (stream_) return;
  const int error = errno;
  discard();
  refuse_to("write", path_, error);
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::check() {
  if (stream_) return;
  // errno may have changed since the write failed; trying again brings the cause back.
  stream_.rdbuf()->pubsync();
  refuse_to("write", path_);
}

void OutputFile::commit() {
  stream_.flush();
  check();
  stream_.close();
  check();
  if (draft_.empty()) return;
  check_output(path_);  // the command may have read it since
  sync_to_disk(draft_, path_);
  std::error_code error;
  if (const auto old = fs::status(target_, error); !error) fs::permissions(draft_, old.permissions(), error);
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) refuse_to("write", path_);
}

void OutputFile::discard() {
  if (draft_.empty()) return;
  unlink(draft_.c_str());
  replace_draft(draft_.c_str(), nullptr);
}

void write_file(const fs::path& path, std::string_view text) {
  OutputFile file(path);
  file.stream() << text;
  file.commit();
}

void write_files(const Outputs& outputs) {
  std::list<OutputFile> files;
  for (const auto& [path, text] : outputs) {
    OutputFile& file = files.emplace_back(path);
    file.stream() << text << std::flush;
    file.check();
  }
  for (OutputFile& file : files) file.commit();
}

}  // namespace pram::cli
