#include "simulator/language/emit/cycles.hpp"

#include <algorithm>

namespace pram::emit {

void Cycles::add_read(int site, Span statement, Span text, int earlier) {
  const auto [entry, is_new] =
      by_text_.try_emplace({text.file, text.begin, text.end, earlier}, reads_.size());
  if (is_new) reads_.push_back({statement.file, statement.begin});
  reads_[entry->second].sites.push_back(site);
}

void Cycles::add_write(int site, int position) { writes_.emplace_back(site, position); }

void Cycles::number(machine::Code& code) const {
  std::vector<const Read*> order;
  order.reserve(reads_.size());
  for (const Read& read : reads_) order.push_back(&read);
  std::stable_sort(order.begin(), order.end(), [](const Read* a, const Read* b) {
    return std::pair(a->file, a->statement) < std::pair(b->file, b->statement);
  });
  code.cycles = code.read_cycles = static_cast<int>(order.size());
  for (int cycle = 0; cycle < code.read_cycles; ++cycle) {
    for (const int site : order[cycle]->sites) code.sites[site].cycle = cycle;
  }
  for (const auto& [site, position] : writes_) {
    code.sites[site].cycle = code.read_cycles + position;
    code.cycles = std::max(code.cycles, code.sites[site].cycle + 1);
  }
  const bool may_share_code = code.forks && !code.runs_calls_in_turn;
  for (machine::Instruction& in : code.instructions) {
    if (!has(in.op, machine::kHasSite)) continue;
    in.cycle = code.sites[in.detail].cycle;
    in.has_cycle_to_itself = in.cycle != machine::Site::kNoCycle && !code.is_write(in.cycle) &&
                             !may_share_code && order[in.cycle]->sites.size() == 1;
  }
}

}  // namespace pram::emit
