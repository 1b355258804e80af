// The clock. In a round each task runs what is free and then takes one step; the round's accesses are then
// settled together. A task that has the machine to itself settles its own steps and never stops.
#include <stdexcept>

#include "simulator/machine/machine.hpp"

namespace pram::machine {
namespace {

constexpr std::int64_t kWorkBetweenReports = 1 << 22;

}  // namespace

Outcome execute(const Code& code, const Setting& setting) { return Machine(code, setting).run(); }

Machine::Machine(const Code& code, const Setting& setting)
    : code_(code),
      setting_(setting),
      options_(setting.options),
      memory_(pool_, code, options_.limits.cells, options_.seed),
      frames_(pool_, memory_),
      plan_(pool_, static_cast<Lane>(std::max(options_.tile, 1)), options_.fast_paths),
      tally_(setting.processors, code.cycles),
      conflicts_(code, options_, setting.model, accesses_, memory_, tally_, *symbols_),
      spawned_calls_(pool_),
      races_(code, setting.model, accesses_, pool_, memory_, spawned_calls_, conflicts_),
      strands_(code),
      crashes_(options_, pool_),
      line_accounts_(code.places.size()),
      current_(code.instructions.data()),
      checkpoint_(std::min(kWorkBetweenReports, options_.limits.work)) {
  scratch_.reserve(code.scratch.size());
  for (const Word word : code.scratch) scratch_.push_back({word, 0});
  place_space(Space::scratch, scratch_.data());
  if (setting.observer != nullptr) feed_.emplace(*setting.observer, code, accesses_, memory_, symbols_);
  for (std::size_t k = 0; options_.by_line && k < code.places.size(); ++k) {
    line_accounts_[k] = tally_.line(code.places[k].span.file, code.places[k].span.line);
  }
}

Outcome Machine::run() {
  Outcome outcome;
  try {
    run_rounds();
  } catch (const LaneFault& fault) {
    outcome.fault = describe(fault);
  } catch (const Fault& fault) {
    outcome.fault = fault;
  } catch (const LimitPassed& passed) {
    outcome.limit = {passed.limit, place_to_blame(passed.limit), passed.turns};
  } catch (const std::bad_alloc&) {
    outcome.limit = {Limit::host_memory, current_->place};
  } catch (const StopAtViolation&) {
    result_.outputs.clear();
  } catch (const NeedsExactRun&) {
    return {.needs_exact_run = true};
  }
  if (!can_vouch_for(outcome)) return {.needs_exact_run = true};
  if (outcome.fault) outcome.fault->step = step_number();
  if (result_.seconds == 0) {
    result_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_at_).count();
  }
  tally_.report(result_);
  result_.weakest_model = conflicts_.weakest_model();
  result_.failures = crashes_.failures();
  outcome.result = std::move(result_);
  outcome.loop_turns = loop_turns_;
  return outcome;
}

// The short cuts know the counts of a run that ends well, but not which of several faults comes first.
bool Machine::can_vouch_for(const Outcome& outcome) const {
  if (tally_.overlay.is_open() || (!shared_reads_.empty() && conflicts_.checks_reads())) return false;
  return (!outcome.fault && result_.violations.empty()) || (!has_run_in_turn_ && !code_.has_masked_steps);
}

Fault Machine::describe(const LaneFault& fault) {
  const Instruction& in = *fault.instruction;
  const Lanes first = value(in.c);
  const Opcode op = in.op == Opcode::element ? Opcode::within : in.op;
  return {fault.kind,
          op,
          in.place,
          fault.a,
          fault.b,
          op == Opcode::within && !first.is_stream() ? first.at(fault.lane) : 0,
          frame().parent == nullptr ? "" : name_of(&frame(), fault.lane).label};
}

void Machine::run_rounds() {
  Frame* root = frames_.create(code_.layouts[0], 1);
  root_ = root;
  place_space(Space::root, root->slots());
  next_round_.push_back(new (pool_.take(sizeof(Task))) Task{.next = at(code_.layouts[0].entry),
                                                            .frame = root,
                                                            .lanes = Selection(0, 1),
                                                            .call = spawned_calls_.root()});
  while (!next_round_.empty()) {
    this_round_.swap(next_round_);
    next_round_.clear();
    round_is_free_ = tasks_in_primitives_ > 0;
    if (processors_ != nullptr) crashes_.advance(step_number());
    for (round_position_ = 0; round_position_ < this_round_.size();) {
      constexpr std::size_t kAhead = 8;
      if (round_position_ + 2 * kAhead < this_round_.size()) {
        __builtin_prefetch(this_round_[round_position_ + 2 * kAhead]);
        const Frame* soon = this_round_[round_position_ + kAhead]->frame;
        for (int line = 0; line < 4; ++line)
          __builtin_prefetch(reinterpret_cast<const char*>(soon) + std::ptrdiff_t{64} * line);
      }
      resume(this_round_[round_position_++]);
      while (!started_.empty()) {
        Task* task = started_.back();
        started_.pop_back();
        resume(task);
      }
    }
    if (round_has_step_) finish_step();
  }
  if (current_->op != Opcode::halt) throw std::logic_error("every task of the run is waiting for another");
}

void Machine::resume(Task* task) {
  if (round_is_free_ && task->primitives == 0) return next_round_.push_back(task);
  task_ = task;
  enter(task->frame);
  plan_.follow(task->lanes);
  const Next next = processors_ != nullptr && crashes_.are_possible() ? drop_failed(task->next) : task->next;
  if (next == nullptr) return;
  if (task->tests != nullptr && next->op != Opcode::opening) return await_opening_tests(next);
  set_alone(started_.empty() && next_round_.empty() && round_position_ == this_round_.size() &&
            task->tests == nullptr);
  interpret(next);
}

void Machine::set_alone(bool is_alone) {
  is_alone_ = is_alone;
  // Another task of this round may be about to spawn.
  records_all_ = code_.garbage || (finds_races() && (!is_alone || !spawned_calls_.are_all_synced()));
  needs_no_records_ = is_alone && !is_watched_ && !records_all_ && options_.fast_paths;
  may_run_solo_ =
      needs_no_records_ && !feed_ && processors_ == nullptr && !round_is_free_ && !options_.by_line;
}

void Machine::add_batch(const Instruction& in, std::int64_t active) {
  round_has_step_ = true;
  if (!round_is_free_) tally_.add_batch(active, task_->phase, line_accounts_[in.place]);
  if (feed_ && !round_is_free_) {
    const Batch batch{&frame(), lanes(), in.place, task_->phase, task_->call, task_->identity};
    is_watched_ = feed_->add_batch(batch, active, tally_);
    if (is_watched_ && !batch_is_recorded_) accesses_.batches.emplace_back();
    if (is_watched_) accesses_.batches.back() = batch;
  }
  batch_is_recorded_ = false;
}

Machine::Next Machine::take_step(const Instruction& in, std::int64_t active, Next next) {
  add_batch(in, active);
  return await_step(next);
}

Machine::Next Machine::await_step(Next next) {
  if (!is_alone_ || (processors_ != nullptr && crashes_.are_possible())) return queue(next);
  finish_step();
  return next;
}

Machine::Next Machine::queue(Next next) {
  task_->next = next;
  next_round_.push_back(task_);
  return nullptr;
}

// In the scan model a primitive's own steps take no time: they run in free rounds, while other tasks wait.
Machine::Next Machine::begin_primitive(const Instruction& in) {
  flush();
  std::int64_t cells = 0;
  lanes().for_each([&](Lane lane) { cells += std::max<Word>(value(in.a).at(lane), 1); });
  add_batch(in, cells);
  if (task_->primitives++ == 0) ++tasks_in_primitives_;
  return queue(&in + 1);
}

Machine::Next Machine::end_primitive(const Instruction& in) {
  if (--task_->primitives > 0) return &in + 1;
  if (--tasks_in_primitives_ == 0 && feed_) is_watched_ = feed_->begin_step(step_number());
  return queue(&in + 1);
}

void Machine::finish_step() {
  round_has_step_ = false;
  if (!accesses_.batches.empty() || feed_ || processors_ != nullptr || round_is_free_) return settle();
  ++clock_;
  tally_.end_step();
  if (tally_.work > checkpoint_) pass_checkpoint();
}

void Machine::settle() {
  const bool is_reported = feed_ && !round_is_free_;
  conflicts_.check_reads(step_number());
  if (is_reported && feed_->is_after_gap()) collect_garbage();
  if (is_reported) feed_->before_writes(tally_, processors_);
  conflicts_.commit_writes(step_number());
  if (finds_races() && !spawned_calls_.are_all_synced()) races_.check_step(clock_ + 1, step_number());
  std::vector<RawViolation> violations = conflicts_.take_violations();
  if (!options_.keep_going && violations.size() > 1) violations.resize(1);
  for (const RawViolation& found : violations) add_violation(found);
  std::vector<std::int64_t> failed;
  if (processors_ != nullptr) {
    result_.live_processor_steps += crashes_.survivors();
    failed = crashes_.confirm();
  }
  if (is_reported) feed_->end_step(std::move(failed), !is_weaker(conflicts_.weakest_model(), Model::common));
  accesses_.clear();
  plan_.release();
  ++clock_;
  free_steps_ += round_is_free_ ? 1 : 0;
  round_is_free_ ? tally_.skip_step() : tally_.end_step();
  if (!violations.empty() && !options_.keep_going) throw StopAtViolation{};
  if (tally_.work > checkpoint_) pass_checkpoint();
  if (feed_) {
    is_watched_ = !round_is_free_ && feed_->begin_step(step_number()) && tasks_in_primitives_ == 0;
    if (tasks_in_primitives_ > 0) feed_->skip_steps();
    set_alone(is_alone_);
  }
}

// Repeats at one place in the text are merged into the first.
void Machine::add_violation(const RawViolation& found) {
  const Span span = code_.places[code_.sites[found.parties[0].site].place].span;
  const auto [entry, is_new] =
      violation_by_text_.try_emplace({found.kind, {span.file, span.begin}}, result_.violations.size());
  if (is_new) result_.violations.push_back(setting_.explain(found));
  if (!is_new) result_.violations[entry->second].repeats += 1 + found.other_cells;
  if (is_watched_) feed_->add_violation(setting_.explain(found), found.address);
}

void Machine::pass_checkpoint() {
  if (tally_.work > options_.limits.work) throw LimitPassed{Limit::work};
  checkpoint_ = std::min(tally_.work + kWorkBetweenReports, options_.limits.work);
  if (options_.progress) options_.progress({step_number() - 1, tally_.work});
}

}  // namespace pram::machine
