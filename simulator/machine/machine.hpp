// The state of a run. Its member functions are grouped by file:
//   interpret.cpp  the instruction loop, with the cases that one lane can take at once
//   statements.cpp reads, writes and assignments by many lanes
//   steps.cpp      the clock: rounds of tasks, and the end of a step
//   control.cpp    branches and loops
//   starting.cpp   parfor, calls and tasks
//   arrays.cpp     allocating, freeing and showing arrays
#pragma once

#include <array>
#include <chrono>
#include <map>

#include "simulator/machine/accesses.hpp"
#include "simulator/machine/crashes.hpp"
#include "simulator/machine/execute.hpp"
#include "simulator/machine/frames.hpp"
#include "simulator/machine/plan.hpp"
#include "simulator/machine/referee.hpp"
#include "simulator/machine/tally.hpp"
#include "simulator/machine/witness.hpp"

namespace pram::machine {

class Machine {
 public:
  Machine(const Code& code, const Setting& setting);
  Outcome run();

 private:
  // Where to go on. Null means that the task has stopped for now: it is queued, asleep or finished.
  using Next = const Instruction*;
  struct StopAtViolation {};
  struct PendingWrite {
    const Instruction* instruction;
    std::size_t first_store;
  };

  Lanes& value(Operand operand) { return spaces_[operand.space()][operand.index()]; }
  Next at(std::int32_t target) const { return &code_.instructions[static_cast<std::size_t>(target)]; }
  Selection& lanes() { return task_->lanes; }
  Frame& frame() { return *task_->frame; }
  void enter(Frame* frame) {
    task_->frame = frame;
    spaces_[static_cast<int>(Space::frame)] = frame->slots();
  }
  std::int64_t step_number() const { return tally_.total().span + 1; }
  // One lane, with no other task in the step and nobody watching, needs no records.
  bool is_solo() const { return needs_no_records_ && task_->lanes.size() == 1; }

  // What handling so many lanes or cells counts towards the limit on loop turns. An endless loop of costly
  // turns then ends about as soon as one of cheap turns does.
  static std::int64_t turns_for(std::int64_t items) { return 6 + items / 64; }

  // interpret.cpp
  void interpret(Next next);
  Next dispatch(const Instruction& in);
  template <Word (*operation)(Word, Word, Word&)>
  void compute(const Instruction& in);
  void locate(const Instruction& in);
  void read_solo(const Instruction& in);
  void write_solo(const Instruction& in);
  Next end_step(const Instruction& in, Next next);
  Next test(const Instruction& in);
  Next for_next(const Instruction& in);
  void count_turn();

  // statements.cpp
  Next guard(const Instruction& in);
  Lanes seed(const Instruction& in);
  Lanes element(const Instruction& in);
  void read(const Instruction& in);
  void write(const Instruction& in);
  void note(const Instruction& in);
  void assign(const Instruction& in);
  bool is_recording();
  Access& record(const Instruction& in, Lanes address);
  void record_value(Access& access, Lanes value);
  void place_writes();
  void flush();

  // steps.cpp
  void run_rounds();
  void resume(Task* task);
  void set_alone(bool is_alone);
  void add_batch(const Instruction& in, std::int64_t active);
  Next await_step(Next next);
  Next take_step(const Instruction& in, std::int64_t active, Next next);
  Next queue(Next next);
  Next begin_primitive(const Instruction& in);
  Next end_primitive(const Instruction& in);
  void finish_step();
  void settle();
  void add_violation(const Breach& breach);
  void pass_checkpoint();
  Fault describe(const LaneFault& fault);

  // control.cpp
  Next branch(const Instruction& in);
  Next split(const Instruction& in, Partition parts);
  void narrow(Selection chosen, Next meeting);
  void wait_at(Task& task, Next meeting, Next resume, Selection waiters);
  Next rejoin(const Instruction& in);
  Next pop_waiting();
  Next drop_failed(Next next);
  bool select_turn(const Instruction& in, Next exit);
  void advance_index(const Instruction& in);

  // starting.cpp
  Next parfor(const Instruction& in);
  Frame* create_lanes(const Instruction& in, Word count);
  void number_lanes(const Instruction& in, Frame& inner);
  void push_frame(const Instruction& in, Frame* inner, Selection active);
  void capture(const Layout::Capture& copied, Frame& inner);
  void pop_frame();
  Next start_processors(const Instruction& in);
  void end_parfor();
  Task* create_task(Next next, Selection active, Lanes& counter);
  Next fork(const Instruction& in);
  Next finish();
  Next sync(const Instruction& in);
  Next call(const Instruction& in);
  Next return_from_call(const Instruction& in);

  // arrays.cpp
  void allocate(const Instruction& in);
  const Block& allocate_block(const ArrayDeclaration& declaration, Lane lane, Word copies);
  void collect_garbage();
  Word mark_arrays(const Frame& frame);
  Data data_of(const View& view, Lane lane);
  std::string text_of(const std::vector<TextPiece>& pieces, Lane lane);
  void print(const Instruction& in);
  void start();
  void halt();

  const Code& code_;
  const Setting& setting_;
  const Options& options_;
  Pool pool_;
  std::shared_ptr<SymbolTable> symbols_ = std::make_shared<SymbolTable>();
  Memory memory_;
  Frames frames_;
  Plan plan_;
  Accesses accesses_;
  Referee referee_;
  Tally tally_;
  Crashes crashes_;
  std::optional<Witness> witness_;
  Result result_;

  std::vector<Lanes> scratch_;
  std::array<Lanes*, 3> spaces_{};
  std::vector<int> line_accounts_;  // by place, with Options::by_line
  const Instruction* current_ = nullptr;
  Task* task_ = nullptr;

  // A round gives each task one step. Tasks keep the order in which a serial run would meet them.
  std::vector<Task*> this_round_, next_round_;
  std::size_t round_position_ = 0;
  std::vector<Task*> started_;  // or woken, in this round; they run before the rest of it
  bool is_alone_ = false, is_watched_ = false;
  bool needs_no_records_ = false;  // of accesses that are evidently free of conflicts
  bool round_has_step_ = false, round_is_free_ = false, batch_is_recorded_ = false;
  std::vector<PendingWrite> writes_;
  std::vector<Store> stores_;

  Frame* processors_ = nullptr;  // during `parfor p in processors`
  std::int64_t clock_ = 0;       // counts free steps too
  std::int64_t batches_ = 0, turns_ = 0, live_lanes_ = 0, live_tasks_ = 0, tasks_in_primitives_ = 0;
  std::int64_t weighed_turns_ = 0;
  std::int64_t checkpoint_ = 0;  // the work at which to look at the limit and report progress
  std::map<std::pair<Breach::Kind, std::pair<int, std::uint32_t>>, std::size_t> violation_by_text_;
  std::chrono::steady_clock::time_point started_at_ = std::chrono::steady_clock::now();
};

}  // namespace pram::machine
