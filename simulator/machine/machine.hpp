// The state of a run. Its member functions are grouped by file:
//   interpret.cpp  the instruction loop
//   solo.cpp       the same for one processor that has the machine to itself
//   statements.cpp reads, writes and assignments by many lanes
//   steps.cpp      the clock: rounds of tasks, and the end of a step
//   control.cpp    branches and loops
//   starting.cpp   parfor and calls
//   tasks.cpp      what runs side by side: arms, recursive calls and spawned calls
//   in_turn.cpp    the short cut that runs such calls one after another
//   endless.cpp    loops that do not end
//   arrays.cpp     allocating, freeing and showing arrays
#pragma once

#include <array>
#include <chrono>
#include <map>
#include <set>
#include <tuple>

#include "simulator/machine/accesses.hpp"
#include "simulator/machine/conflicts.hpp"
#include "simulator/machine/crashes.hpp"
#include "simulator/machine/execute.hpp"
#include "simulator/machine/frames.hpp"
#include "simulator/machine/observer_feed.hpp"
#include "simulator/machine/plan.hpp"
#include "simulator/machine/races.hpp"
#include "simulator/machine/strands.hpp"
#include "simulator/machine/tally.hpp"

namespace pram::machine {

class Machine {
 public:
  Machine(const Code& code, const Setting& setting);
  Outcome run();

 private:
  // Where to go on. Null means that the task has stopped for now: it is queued, asleep or finished.
  using Next = const Instruction*;
  static constexpr std::int64_t kTurnsBeforeALook = 500'000;
  struct StopAtViolation {};
  struct PendingWrite {
    const Instruction* instruction;
    std::size_t first_store;
  };
  // The calls of one fork or spawn, or the two arms of an `if`, while they run in turn.
  struct Turns {
    const Instruction* origin;
    const Frame* frame;
    Selection all, later;  // `later` is for the second arm
    Lane position;
    Strand first_strand;      // of the one that is running
    std::int64_t start, end;  // the clock
    std::int64_t loop_turns;
    std::uint64_t identity;
    std::size_t joined;  // how many calls were unjoined at the start
  };

  Lanes& value(Operand operand) {
    return *reinterpret_cast<Lanes*>(spaces_[operand.space()] + operand.offset());
  }
  void place_space(Space space, Lanes* slots) {
    spaces_[static_cast<int>(space)] = reinterpret_cast<std::uintptr_t>(slots) - static_cast<int>(space);
  }
  Next at(std::int32_t target) const { return &code_.instructions[static_cast<std::size_t>(target)]; }
  Selection& lanes() { return task_->lanes; }
  Frame& frame() { return *task_->frame; }
  void enter(Frame* frame) {
    task_->frame = frame;
    place_space(Space::frame, frame->slots());
  }
  std::int64_t step_number() const { return clock_ - free_steps_ + 1; }
  bool finds_races() const { return code_.spawns && !code_.runs_calls_in_turn; }

  // What handling so many lanes or cells counts towards the limit on loop turns. An endless loop of costly
  // turns then ends about as soon as one of cheap turns does.
  static std::int64_t turns_for(std::int64_t items) { return 6 + items / 64; }

  // interpret.cpp
  void interpret(Next next);
  Next dispatch(const Instruction& in);
  template <Word (*operation)(Word, Word, Word&)>
  void compute(const Instruction& in);
  void locate(const Instruction& in);
  Next end_step(const Instruction& in, Next next);
  Next test(const Instruction& in);
  Next for_next(const Instruction& in);
  void count_turn();

  // solo.cpp
  template <bool kIsLaidOver>
  class Solo;
  Next run_solo(Next next);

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
  void add_violation(const RawViolation& found);
  void pass_checkpoint();
  bool can_vouch_for(const Outcome& outcome) const;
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
  void set_delay(const Instruction& in);
  bool has_room_to_call(const Instruction& in);
  Next call(const Instruction& in);
  Next return_from_call(const Instruction& in);

  // tasks.cpp
  Task* create_task(Next next, Selection active, Join* join);
  Next sleep(Join& join, Next next);
  Next finish();
  Next start_arms(const Instruction& in, Partition parts);
  void end_opening_tests();
  void await_opening_tests(Next next);
  std::uint64_t identity_of_call(const Instruction& in, Lane lane) const;
  Next fork(const Instruction& in);
  void register_spawn(const Instruction& in, Task& task, Lane lane);
  Next sync(const Instruction& in);

  // in_turn.cpp
  Turns& begin_turns(const Instruction& in, Selection later);
  void begin_call_in_turn(Turns& turns);
  Next fork_in_turn(const Instruction& in);
  Next arms_in_turn(const Instruction& in, Partition parts);
  void end_turn(Turns& turns);
  Next finish_in_turn(const Instruction& in);
  Next finish_arm(const Instruction& in);
  Next sync_in_turn(const Instruction& in);
  void join_turns(Lanes ended);
  void share_read(Word address, std::int64_t clock, int cycle);
  static Word mark_all(const Tile& tile);
  void mark(const Instruction& in);

  // endless.cpp
  struct RunningLoop {
    const Layout::Loop* loop = nullptr;
    const Frame* frame = nullptr;
    Word turns = 0;
  };
  RunningLoop busiest_loop() const;
  bool are_plausible(Word turns) const;
  bool has_bound_in_sight(const RunningLoop& running);
  void pass_turn_checkpoint();
  int place_to_blame(Limit limit) const;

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
  Tally tally_;
  ConflictChecker conflicts_;
  SpawnedCalls spawned_calls_;
  RaceChecker races_;
  Strands strands_;
  Crashes crashes_;
  std::optional<ObserverFeed> feed_;
  Result result_;

  std::vector<Lanes> scratch_;
  std::array<std::uintptr_t, 3> spaces_{};
  std::vector<int> line_accounts_;  // by place, with Options::by_line
  const Instruction* current_ = nullptr;
  Task* task_ = nullptr;
  const Frame* root_ = nullptr;

  // A round gives each task one step. Tasks keep the order in which a serial run would meet them.
  std::vector<Task*> this_round_, next_round_;
  std::size_t round_position_ = 0;
  std::vector<Task*> started_;  // or woken, in this round; they run before the rest of it
  bool is_alone_ = false, is_watched_ = false;
  bool needs_no_records_ = false;  // of accesses that are evidently free of conflicts
  bool may_run_solo_ = false;
  bool records_all_ = false;  // for the sake of garbage or races
  bool round_has_step_ = false, round_is_free_ = false, batch_is_recorded_ = false;
  std::vector<PendingWrite> writes_;
  std::vector<Store> stores_;

  std::vector<Turns> turns_;
  std::set<std::tuple<Word, std::int64_t, int>> shared_reads_;  // each with its clock and cycle
  std::int64_t calls_in_turn_ = 0;
  bool has_run_in_turn_ = false;

  Frame* processors_ = nullptr;  // during `parfor p in processors`
  std::int64_t clock_ = 0;       // counts free steps too
  std::int64_t free_steps_ = 0, loop_turns_ = 0, live_lanes_ = 0, live_calls_ = 0, tasks_in_primitives_ = 0;
  std::int64_t weighed_turns_ = 0, turn_checkpoint_ = std::min(kTurnsBeforeALook, options_.limits.loop_turns);
  std::vector<Word> last_look_;  // the variables, at the last turn checkpoint
  std::int64_t checkpoint_ = 0;  // the work at which to look at the limit and report progress
  std::map<std::pair<RawViolation::Kind, std::pair<int, std::uint32_t>>, std::size_t> violation_by_text_;
  std::chrono::steady_clock::time_point started_at_ = std::chrono::steady_clock::now();
};

}  // namespace pram::machine
