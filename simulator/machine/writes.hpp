// Puts a cycle's writes into memory, and decides what a cell holds when several lanes write it.
#pragma once

#include "pram/options.hpp"
#include "simulator/machine/accesses.hpp"

namespace pram::machine {

class Writer {
 public:
  Writer(const Code& code, const Accesses& accesses) : code_(code), accesses_(accesses) {}

  // For writes that do not collide, or where any winner will do.
  void commit(const Cycle& cycle) const;
  // A model that forbids the collision still goes on, as if by priority. Throws Fault if a sum overflows.
  void resolve(const Cycle& cycle, Model model, std::uint64_t luck) const;
  // True if every writer's value is now in its cell, which is all that a common-write machine asks.
  bool all_prevailed(const Cycle& cycle) const;

 private:
  template <class Order, class Action>
  void for_each_word(const Access& access, Order order, Action action) const;
  void write(const Access& access, Lane position) const;
  void by_priority(const Cycle& cycle) const;
  void by_luck(const Cycle& cycle, std::uint64_t luck) const;
  void combine(const Cycle& cycle, Model model) const;
  Lane writers_to_reach_all(const Access& access) const;
  void fold(const Access& access, Model model) const;
  void keep_extreme_tuples(const Access& access, Model model) const;

  const Code& code_;
  const Accesses& accesses_;
};

}  // namespace pram::machine
