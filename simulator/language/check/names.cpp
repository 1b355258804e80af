#include "simulator/language/check/names.hpp"

namespace pram::checked {

Name& Names::add(Name name) {
  name.block = block();
  Name& added = all_.emplace_back(std::move(name));
  by_text_[added.text].push_back(&added);
  return added;
}

void Names::remove(const Name& name) {
  std::vector<Name*>& same = by_text_[name.text];
  const auto found = std::find(same.rbegin(), same.rend(), &name);
  if (found != same.rend()) same.erase(std::prev(found.base()));
}

void Names::open_block() {
  open_.push_back({static_cast<int>(is_open_.size())});
  is_open_.push_back(true);
}

void Names::end_with_block(const Name& name) { open_.back().ending.push_back(&name); }

void Names::close_block() {
  for (const Name* name : open_.back().ending) remove(*name);
  is_open_[static_cast<std::size_t>(block())] = false;
  open_.pop_back();
}

void Names::forget_since(std::size_t count) {
  for (; all_.size() > count; all_.pop_back()) remove(all_.back());
}

}  // namespace pram::checked
