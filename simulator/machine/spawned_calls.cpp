#include "simulator/machine/spawned_calls.hpp"

namespace pram::machine {
namespace {

const SpawnedCall* ancestor_at(const SpawnedCall* call, std::int64_t depth) {
  while (call->depth > depth) call = call->jump->depth >= depth ? call->jump : call->parent;
  return call;
}

// A call is synced no sooner than those inside it, or than later ones of a task that has one processor.
bool outlasts(const SpawnedCall* call, const SpawnedCall* other) {
  if (call == nullptr || call->depth > other->depth) return false;
  other = ancestor_at(other, call->depth);
  return other == call || (other->parent == call->parent && call->frame->size == 1 &&
                           other->spawner == call->spawner && call->spawned_at <= other->spawned_at);
}

}  // namespace

bool Separation::outlasts(const Separation& other) const {
  const auto covers = [&](const SpawnedCall* call) {
    return call == nullptr || machine::outlasts(around_earlier, call) ||
           machine::outlasts(around_later, call);
  };
  return covers(other.around_earlier) && covers(other.around_later);
}

SpawnedCall* SpawnedCalls::spawn(SpawnedCall* parent, std::int64_t clock) {
  ++unsynced_;
  SpawnedCall* up = parent->jump;
  const bool doubles = parent->depth - up->depth == up->depth - up->jump->depth;
  return new (pool_.take(sizeof(SpawnedCall))) SpawnedCall{.parent = hold(parent),
                                                           .jump = doubles ? up->jump : parent,
                                                           .depth = parent->depth + 1,
                                                           .spawned_at = clock};
}

void SpawnedCalls::sync(SpawnedCall* call) {
  --unsynced_;
  call->is_synced = true;
  release(call);
}

void SpawnedCalls::release(SpawnedCall* call) {
  while (--call->owners == 0) pool_.give(std::exchange(call, call->parent), sizeof(SpawnedCall));
}

// Each call on the way skips its parent too, so that no long chain is walked twice.
void SpawnedCalls::skip_synced(SpawnedCall*& call) {
  while (call->is_synced) {
    if (call->parent->is_synced) release(std::exchange(call->parent, hold(call->parent->parent)));
    release(std::exchange(call, hold(call->parent)));
  }
}

Separation SpawnedCalls::separation(SpawnedCall*& earlier, std::int64_t clock, const SpawnedCall* later) {
  skip_synced(earlier);
  if (earlier == later) return {};
  const std::int64_t depth = std::min(earlier->depth, later->depth);
  const SpawnedCall *a = ancestor_at(earlier, depth), *b = ancestor_at(later, depth);
  if (a == b) {
    a = earlier->depth > depth ? ancestor_at(earlier, depth + 1) : nullptr;
    b = later->depth > depth ? ancestor_at(later, depth + 1) : nullptr;
  }
  while (a != nullptr && b != nullptr && a->parent != b->parent) {
    const bool may_jump = a->jump != b->jump;
    a = may_jump ? a->jump : a->parent;
    b = may_jump ? b->jump : b->parent;
  }
  return {a, b != nullptr && clock > b->spawned_at ? b : nullptr};
}

}  // namespace pram::machine
