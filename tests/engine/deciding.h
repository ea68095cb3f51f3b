#pragma once

#include "engine/engine.h"
#include "frontend/parsing.h"

namespace cudalint {

/// Puts obligations to the engine, with no rule and no policy in between.
class Deciding : public Parsing {
protected:
  void analyse(const std::string &source) {
    parsed = parse(source);
    EXPECT_EQ(parsed.errorCount, 0U);
    analysis.emplace(program.emplace(parsed.module, neighbours), terms, options);
    engine.emplace(*analysis);
  }

  /// For every run, in order.
  template <typename Obligation>
  std::vector<std::pair<std::string, Decision<typename Obligation::Fault>>> decideByKernel() {
    std::vector<std::pair<std::string, Decision<typename Obligation::Fault>>> decisions;
    for (const auto &run : analysis->runs())
      for (auto &decision : engine->answer(Obligation{{run}}))
        decisions.emplace_back(run.kernel().name, std::move(decision));
    return decisions;
  }

private:
  ParseResult parsed;
  Options options;
  Neighbours neighbours;
  Terms terms;
  std::optional<Program> program;
  std::optional<Analysis> analysis;
  std::optional<Engine> engine;
};

} // namespace cudalint
