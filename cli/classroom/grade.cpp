// pram grade: marks and feedback for a folder of submissions.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <exception>
#include <mutex>

#include "cli/classroom/commands.hpp"
#include "cli/classroom/folders.hpp"
#include "cli/framework/files.hpp"
#include "cli/framework/guard.hpp"
#include "cli/framework/progress.hpp"
#include "cli/framework/refusal.hpp"
#include "cli/framework/terminal.hpp"
#include "simulator/classroom/text.hpp"

namespace pram::cli {
namespace {

namespace fs = std::filesystem;
using namespace classroom;

struct GradeArguments {
  ExerciseChoice choice;
  std::string folder, marks, feedback;
  std::optional<std::int64_t> jobs;
};

struct Submission {
  fs::path path;
  std::string name;  // a folder's ends in a slash
  std::string feedback_file;
  Verdict verdict;
};

// The name of a file can be 255 bytes long before .txt is added.
std::string feedback_name(const std::string& name, std::size_t position) {
  constexpr std::size_t kLongest = 240;
  return name.size() <= kLongest ? name + ".txt"
                                 : fmt::format("{}-{}.txt", name.substr(0, kLongest), position + 1);
}

bool is_marks_file(const fs::path& path) {
  return fs::is_regular_file(path) &&
         (fs::is_empty(path) || peek_file(path, 32).find("submission,") != std::string::npos);
}

bool is_feedback_folder(const fs::path& path) {
  const auto is_feedback = [](const fs::path& file) {
    return is_clutter(file) || (file.extension() == ".txt" && !is_program_file(file)) || is_marks_file(file);
  };
  return fs::is_directory(path) && std::all_of(fs::directory_iterator(path), {}, is_feedback);
}

// The marks of an earlier run, and the exercise itself, may lie in the same folder. A submission that is
// named as an output by mistake is still a submission.
bool is_our_own(const fs::path& path, const GradeArguments& arguments) {
  std::error_code missing;
  return (fs::equivalent(path, arguments.marks, missing) && is_marks_file(path)) ||
         (fs::equivalent(path, arguments.feedback, missing) && is_feedback_folder(path)) ||
         (!fs::is_symlink(path) && fs::equivalent(path, arguments.choice.name, missing) &&
          fs::exists(path / "exercise.toml", missing));
}

std::vector<Submission> find_submissions(const GradeArguments& arguments) {
  if (!fs::is_directory(arguments.folder)) {
    refuse("file", {}, fmt::format("{} is not a folder", printable(arguments.folder)),
           "unpack an archive first; `pram check` takes a single answer");
  }
  std::vector<Submission> submissions;
  for (const fs::directory_entry& entry : fs::directory_iterator(arguments.folder)) {
    if (is_clutter(entry.path()) || is_our_own(entry.path(), arguments)) continue;
    submissions.push_back({entry.path(), entry.path().filename().string() +
                                             (fs::is_directory(entry.symlink_status()) ? "/" : "")});
  }
  if (submissions.empty())
    refuse("file", {}, fmt::format("{} holds no submission", printable(arguments.folder)));
  std::sort(submissions.begin(), submissions.end(),
            [](const auto& a, const auto& b) { return a.name < b.name; });
  for (std::size_t k = 0; k < submissions.size(); ++k) {
    submissions[k].feedback_file = feedback_name(submissions[k].path.filename(), k);
  }
  return submissions;
}

void mark_all(const Checker& checker, std::vector<Submission>& submissions, const GradeArguments& arguments) {
  using Control = tbb::global_control;
  const Control stack(Control::thread_stack_size,
                      8 << 20);  // what `pram check` has, for deeply nested answers
  const Control threads(Control::max_allowed_parallelism,
                        arguments.jobs.value_or(tbb::this_task_arena::max_concurrency()));
  std::mutex mutex;
  ProgressLine progress;
  std::size_t done = 0;
  const auto mark = [&](std::size_t k) {
    const fs::path& path = submissions[k].path;
    submissions[k].verdict =
        check_submission(checker, path, submissions[k].name.ends_with('/') ? path : path.parent_path());
    const std::lock_guard lock(mutex);
    progress.show(fmt::format("marked {} of {}", ++done, submissions.size()));
  };
  // An exception cannot pass through a oneTBB that was built on another standard library than ours.
  std::exception_ptr fault;
  tbb::task_group_context context;
  const auto try_to_mark = [&](std::size_t k) {
    try {
      mark(k);
    } catch (...) {
      if (context.cancel_group_execution()) fault = std::current_exception();  // true for one thread only
    }
  };
  tbb::parallel_for(std::size_t{0}, submissions.size(), try_to_mark, tbb::simple_partitioner(), context);
  if (fault) std::rethrow_exception(fault);
}

// Excel reads a file as UTF-8 only after a byte-order mark, which other programs would rather not see.
std::string marks_csv(const std::vector<Submission>& submissions) {
  std::string csv =
      fmt::format("submission,passed,score,max_score,{},remark\r\n", fmt::join(kCriterionNames, ","));
  for (const Submission& submission : submissions) {
    const Verdict& verdict = submission.verdict;
    csv += fmt::format("{},{},{:g},{:g},{:g},{}\r\n", csv_field(submission.name),
                       verdict.passed ? "yes" : "no", verdict.score, verdict.max_score,
                       fmt::join(verdict.earned, ","), csv_field(first_fault(verdict)));
  }
  const bool is_ascii = std::all_of(csv.begin(), csv.end(), [](unsigned char c) { return c < 0x80; });
  return is_ascii ? csv : "\uFEFF" + csv;
}

void print_json(const std::vector<Submission>& submissions, const GradeArguments& arguments) {
  std::vector<std::string> verdicts;
  verdicts.reserve(submissions.size());
  for (const Submission& submission : submissions) {
    verdicts.push_back(json_object({{"submission", printable(submission.name)}},
                                   {{"verdict", to_json(submission.verdict)}}));
  }
  fmt::print("{}\n", json_object({{"marks", arguments.marks}, {"feedback", arguments.feedback}},
                                 {{"submissions", fmt::format("[{}]", fmt::join(verdicts, ","))}}));
}

void print_summary(const std::vector<Submission>& submissions, const GradeArguments& arguments) {
  const auto count = [&](const auto& test) {
    return std::count_if(submissions.begin(), submissions.end(),
                         [&](const Submission& each) { return test(each.verdict); });
  };
  Table table("rl");
  table.add({grouped(count([](const Verdict& verdict) { return verdict.passed; })), "passed"});
  for (const Criterion criterion : kCriteria) {
    const auto fails = [&](const Verdict& verdict) {
      return verdict.is_program && verdict.findings[criterion].outcome == Outcome::failed;
    };
    table.add({grouped(count(fails)), fmt::format("failed on {}", kCriterionNames[criterion])});
  }
  table.add({grouped(count([](const Verdict& verdict) { return !verdict.is_program; })), "could not be run"});
  fmt::print("Marked {}\n{}The marks are in {}, and the feedback is in {}\n",
             counted(static_cast<std::int64_t>(submissions.size()), "submission"), table.text(2),
             printable(arguments.marks), printable((fs::path(arguments.feedback) / "").string()));
}

int grade(const Exercise& exercise, GradeArguments arguments) {
  if (arguments.marks.empty()) arguments.marks = short_name(exercise) + "-marks.csv";
  if (arguments.feedback.empty())
    arguments.feedback = fs::path(arguments.marks).parent_path() / (short_name(exercise) + "-feedback");
  const Checker checker(exercise);
  std::vector<Submission> submissions = find_submissions(arguments);
  if (std::error_code missing; fs::equivalent(arguments.feedback, arguments.folder, missing)) {
    refuse("option", {}, "the feedback would be mixed with the submissions",
           "give --feedback a folder of its own");
  }
  // A link is not followed when it is marked, so it has no say in where the marks may go.
  for (const Submission& submission : submissions) {
    if (!fs::is_symlink(submission.path)) protect(submission.path);
  }
  check_output(arguments.marks);
  for (const Submission& submission : submissions)
    check_output(fs::path(arguments.feedback) / submission.feedback_file);
  fs::create_directories(arguments.feedback);
  OutputFile marks(arguments.marks);  // opened first, so that a wrong path is known before the long part
  mark_all(checker, submissions, arguments);
  for (const Submission& submission : submissions) {
    write_file(fs::path(arguments.feedback) / submission.feedback_file, to_text(submission.verdict));
  }
  marks.stream() << marks_csv(submissions);
  marks.commit();
  (arguments.choice.json ? print_json : print_summary)(submissions, arguments);
  return 0;
}

}  // namespace

void add_grade(Command& pram) {
  Command& command =
      pram.subcommand("grade", "Mark a class's answers, and write a CSV and each student's feedback");
  auto& arguments = command.state<GradeArguments>();
  add_exercise_choice(command, arguments.choice);
  command.argument("FOLDER", "Holds a file, or a folder, for each student", arguments.folder);
  command.option("-o,--output", "FILE", "The marks (NAME-marks.csv)", arguments.marks);
  command.option("--feedback", "FOLDER", "The feedback (NAME-feedback, beside the marks)",
                 arguments.feedback);
  command.count("-j,--jobs", "Answers to mark at once (one for each core)", arguments.jobs, 1);
  add_seed_option(command, arguments.choice);
  command.examples =
      "  pram grade scan submissions\n"
      "  pram grade ./homework-1 submissions -o marks.csv --seed 2024\n";
  command.action = [&arguments] {
    return with_exercise(arguments.choice,
                         [&](const Exercise& exercise) { return grade(exercise, arguments); });
  };
}

}  // namespace pram::cli
