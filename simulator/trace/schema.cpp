// Knows the keywords that trace.schema.json uses, and no others.
#include "simulator/trace/schema.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "programs/embedded.hpp"

namespace pram {
std::span<const EmbeddedFile> trace_schema_files();
}

namespace pram::trace {
namespace {

using nlohmann::json;

// A schema with its keywords looked up, since it is applied millions of times.
struct Rule {
  std::vector<std::string> types, required;
  json choices;
  double minimum = -HUGE_VAL;
  std::size_t fewest_items = 0;
  const Rule* items = nullptr;
  std::vector<std::pair<std::string, const Rule*>> properties;
};

class Rules {
 public:
  Rules() : schema_(json::parse(trace_schema_files().front().text)), root_(compile(schema_)) {}
  const Rule& root() const { return *root_; }

 private:
  const Rule* compile(const json& node) {
    if (node.contains("$ref")) {
      return compile(schema_.at(json::json_pointer(node["$ref"].get<std::string>().substr(1))));
    }
    const auto [place, is_new] = rules_.try_emplace(&node);
    if (is_new) fill(place->second, node);
    return &place->second;
  }

  void fill(Rule& rule, const json& node) {
    for (const json& type : node.value("type", json())) rule.types.push_back(type);
    rule.required = node.value("required", rule.required);
    rule.choices = node.value("enum", json());
    rule.minimum = node.value("minimum", rule.minimum);
    rule.fewest_items = node.value("minItems", rule.fewest_items);
    if (node.contains("items")) rule.items = compile(node["items"]);
    if (!node.contains("properties")) return;
    for (const auto& entry : node["properties"].items()) {
      rule.properties.emplace_back(entry.key(), compile(entry.value()));
    }
  }

  const json schema_;
  std::map<const json*, Rule> rules_;
  const Rule* root_;
};

// Only those that a double holds exactly count, so that later checks and the viewer agree on their values.
bool is_integer(const json& value) {
  if (!value.is_number()) return false;
  const auto number = value.get<double>();
  return std::abs(number) < 0x1p53 && number == std::trunc(number);
}

void check_itself(const json& value, const Rule& rule) {
  const auto fits = [&](std::string_view type) {
    return type == "integer" ? is_integer(value) : type == value.type_name();
  };
  if (!rule.types.empty() && std::none_of(rule.types.begin(), rule.types.end(), fits)) {
    throw Flaw{"", fmt::format("should be of type {}", fmt::join(rule.types, " or "))};
  }
  if (rule.choices.is_array() && std::count(rule.choices.begin(), rule.choices.end(), value) == 0) {
    throw Flaw{"", "should be one of " + rule.choices.dump()};
  }
  if (value.is_number() && value.get<double>() < rule.minimum) {
    throw Flaw{"", fmt::format("should be at least {}", rule.minimum)};
  }
}

void check(const json& value, const Rule& rule);

void check_items(const json& array, const Rule& rule) {
  if (array.size() < rule.fewest_items) {
    throw Flaw{"", fmt::format("should have at least {} items", rule.fewest_items)};
  }
  for (std::size_t k = 0; rule.items && k < array.size(); ++k) {
    try {
      check(array[k], *rule.items);
    } catch (Flaw& flaw) {
      flaw.path.insert(0, fmt::format("[{}]", k));
      throw;
    }
  }
}

void check_properties(const json& object, const Rule& rule) {
  for (const std::string& key : rule.required) {
    if (!object.contains(key)) throw Flaw{"." + key, "is missing"};
  }
  for (const auto& property : rule.properties) {
    try {
      if (const auto found = object.find(property.first); found != object.end())
        check(*found, *property.second);
    } catch (Flaw& flaw) {
      flaw.path.insert(0, "." + property.first);
      throw;
    }
  }
}

void check(const json& value, const Rule& rule) {
  check_itself(value, rule);
  if (value.is_array()) check_items(value, rule);
  if (value.is_object()) check_properties(value, rule);
}

}  // namespace

void check_shape(const json& trace) {
  static const Rules rules;
  check(trace, rules.root());
}

}  // namespace pram::trace
