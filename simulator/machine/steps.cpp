// The clock. In a round each task runs what is free and then takes one step; the round's accesses are then
// settled together. A task that has the machine to itself settles its own steps and never stops.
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
      memory_(pool_, options_.limits.cells, code.garbage, options_.seed),
      frames_(pool_, memory_),
      plan_(pool_, static_cast<Lane>(std::max(options_.tile, 1)), options_.fast_paths),
      referee_(code, options_, setting.model, accesses_, memory_, *symbols_),
      tally_(setting.processors),
      crashes_(options_, pool_),
      line_accounts_(code.places.size()),
      current_(code.instructions.data()),
      checkpoint_(std::min(kWorkBetweenReports, options_.limits.work)) {
  scratch_.reserve(code.scratch.size());
  for (const Word word : code.scratch) scratch_.push_back({word, 0});
  spaces_[static_cast<int>(Space::scratch)] = scratch_.data();
  if (setting.observer != nullptr) witness_.emplace(*setting.observer, code, accesses_, memory_, symbols_);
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
    outcome.limit = {passed.limit, current_->place};
  } catch (const std::bad_alloc&) {
    outcome.limit = {Limit::host_memory, current_->place};
  } catch (const StopAtViolation&) {
    result_.outputs.clear();
  }
  if (outcome.fault) outcome.fault->step = step_number();
  if (result_.seconds == 0) {
    result_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_at_).count();
  }
  tally_.report(result_);
  result_.weakest_model = referee_.weakest_model();
  result_.failures = crashes_.failures();
  outcome.result = std::move(result_);
  outcome.loop_turns = turns_;
  return outcome;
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
  spaces_[static_cast<int>(Space::root)] = root->slots();
  next_round_.push_back(new (pool_.take(sizeof(Task)))
                            Task{at(code_.layouts[0].entry), root, Selection(0, 1)});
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
}

void Machine::resume(Task* task) {
  if (round_is_free_ && task->primitives == 0) return next_round_.push_back(task);
  task_ = task;
  enter(task->frame);
  plan_.follow(task->lanes);
  set_alone(started_.empty() && next_round_.empty() && round_position_ == this_round_.size());
  interpret(processors_ != nullptr && crashes_.are_possible() ? drop_failed(task->next) : task->next);
}

void Machine::set_alone(bool is_alone) {
  is_alone_ = is_alone;
  needs_no_records_ = is_alone && !is_watched_ && !code_.garbage && options_.fast_paths;
}

void Machine::add_batch(const Instruction& in, std::int64_t active) {
  ++batches_;
  round_has_step_ = true;
  if (!round_is_free_) tally_.add_batch(active, task_->phase, line_accounts_[in.place]);
  if (witness_ && !round_is_free_) {
    const Batch batch{&frame(), lanes(), in.place, task_->phase};
    is_watched_ = witness_->add_batch(batch, active, tally_);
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
  if (--tasks_in_primitives_ == 0 && witness_) is_watched_ = witness_->begin_step(step_number());
  return queue(&in + 1);
}

void Machine::finish_step() {
  round_has_step_ = false;
  ++clock_;
  if (!accesses_.batches.empty() || witness_ || processors_ != nullptr || round_is_free_) return settle();
  tally_.end_step(referee_.end_step());
  if (tally_.total().work > checkpoint_) pass_checkpoint();
}

void Machine::settle() {
  const bool is_reported = witness_ && !round_is_free_;
  referee_.check_reads(step_number());
  if (is_reported && witness_->is_after_gap()) collect_garbage();
  if (is_reported) witness_->before_writes(referee_, tally_, processors_);
  referee_.commit_writes(step_number());
  std::vector<Breach> breaches = referee_.take_breaches();
  if (!options_.keep_going && breaches.size() > 1) breaches.resize(1);
  for (const Breach& breach : breaches) add_violation(breach);
  std::vector<std::int64_t> failed;
  if (processors_ != nullptr) {
    result_.live_processor_steps += crashes_.survivors();
    failed = crashes_.confirm();
  }
  if (is_reported) witness_->end_step(std::move(failed), referee_.weakest_model() >= Model::common);
  accesses_.clear();
  plan_.release();
  const int cycles = referee_.end_step();
  if (!round_is_free_) tally_.end_step(cycles);
  if (!breaches.empty() && !options_.keep_going) throw StopAtViolation{};
  if (tally_.total().work > checkpoint_) pass_checkpoint();
  if (witness_) {
    is_watched_ = !round_is_free_ && witness_->begin_step(step_number()) && tasks_in_primitives_ == 0;
    if (tasks_in_primitives_ > 0) witness_->skip_steps();
    set_alone(is_alone_);
  }
}

// Repeats at one place in the text are merged into the first.
void Machine::add_violation(const Breach& breach) {
  const Span span = code_.places[code_.sites[breach.parties[0].site].place].span;
  const auto [entry, is_new] =
      violation_by_text_.try_emplace({breach.kind, {span.file, span.begin}}, result_.violations.size());
  if (is_new) result_.violations.push_back(setting_.explain(breach));
  if (!is_new) result_.violations[entry->second].repeats += 1 + breach.other_cells;
  if (is_watched_) witness_->add_violation(setting_.explain(breach), breach.address);
}

void Machine::pass_checkpoint() {
  const Costs& total = tally_.total();
  if (total.work > options_.limits.work) throw LimitPassed{Limit::work};
  checkpoint_ = std::min(total.work + kWorkBetweenReports, options_.limits.work);
  if (options_.progress) options_.progress({total.span, total.work});
}

}  // namespace pram::machine
