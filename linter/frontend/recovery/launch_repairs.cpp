#include "frontend/recovery/launch_repairs.h"

#include "frontend/compiler/made_tokens.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Lex/Preprocessor.h>

namespace cudalint {
namespace {

namespace tok = clang::tok;

/// Splits `a, b>>>(c, d)` into its parts, a token at a time.
class PartSplitter {
public:
  enum class Role : uint8_t { Part, Separator, End, Malformed };

  Role classify(const clang::Token &token) {
    const bool followsName = std::exchange(isAfterName, token.is(tok::identifier));
    if (token.is(tok::eof) || token.isAnnotation())
      return Role::Malformed;
    if (std::exchange(expectsArguments, false))
      return token.is(tok::l_paren) ? Role::Separator : Role::Malformed;
    if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
      ++depth;
    } else if (depth > 0) {
      depth -= static_cast<int>(token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace));
    } else {
      return classifyOutermost(token, followsName);
    }
    return Role::Part;
  }

private:
  Role classifyOutermost(const clang::Token &token, bool followsName) {
    switch (token.getKind()) {
    case tok::less:
      // Taking a comparison for template arguments only joins two parts.
      angles += static_cast<int>(followsName);
      return Role::Part;
    case tok::greater:
    case tok::greatergreater:
      angles = std::max(0, angles - (token.is(tok::greater) ? 1 : 2));
      return Role::Part;
    case tok::comma:
      return angles == 0 ? Role::Separator : Role::Part;
    case tok::greatergreatergreater:
      angles = 0;
      expectsArguments = !std::exchange(isInArguments, true);
      return expectsArguments ? Role::Separator : Role::Part;
    case tok::r_paren:
      return isInArguments ? Role::End : Role::Malformed;
    case tok::semi:
    case tok::r_brace:
      return Role::Malformed;
    default:
      return Role::Part;
    }
  }

  int depth = 0;
  int angles = 0;
  bool isAfterName = false;
  bool expectsArguments = false;
  bool isInArguments = false;
};

class LaunchFinder : public clang::DynamicRecursiveASTVisitor {
public:
  bool VisitCUDAKernelCallExpr(clang::CUDAKernelCallExpr *launch) override {
    closings.insert(launch->getRParenLoc());
    return true;
  }

  llvm::DenseSet<clang::SourceLocation> closings;
};

} // namespace

void LaunchRepairer::read(const clang::Token &opening, bool isLenient) {
  // Tokens read while the parser may backtrack are already in its cache.
  if (preprocessor.isBacktrackEnabled())
    return;
  const auto repair = repairs.find({preprocessor.getSourceManager(), opening.getLocation()});
  Launch launch{opening.getLocation()};
  PartSplitter splitter;
  Tokens output;
  Tokens part;
  for (auto role = PartSplitter::Role::Part; role < PartSplitter::Role::End;) {
    clang::Token token;
    preprocessor.Lex(token);
    role = splitter.classify(token);
    if (role == PartSplitter::Role::Part) {
      part.push_back(token);
      continue;
    }
    if (repair != repairs.end() && repair->second.contains(launch.parts.size()))
      replace(part, repair->second.at(launch.parts.size()));
    // Only nvcc takes `{x, y}` for the grid or the block.
    if (launch.parts.size() < 2 && !part.empty() && part.front().is(tok::l_brace))
      output.push_back(makeToken(tok::identifier, part.front().getLocation(),
                                 preprocessor.getIdentifierInfo("dim3")));
    launch.parts.emplace_back();
    for (const clang::Token &member : part)
      launch.parts.back().push_back(member.getLocation());
    llvm::append_range(output, std::exchange(part, {}));
    if (isLenient && role == PartSplitter::Role::End) {
      if (output.back().isNot(tok::l_paren))
        output.push_back(makeToken(tok::comma, token.getLocation()));
      output.push_back(placeholder(token.getLocation()));
    }
    output.push_back(token);
    launch.closing = token.getLocation();
  }
  launches.push_back(std::move(launch));
  reinject(preprocessor, output);
}

clang::Token LaunchRepairer::placeholder(clang::SourceLocation location) const {
  return makeToken(tok::identifier, location,
                   preprocessor.getIdentifierInfo(ErrorLog::undeclaredPlaceholder));
}

void LaunchRepairer::replace(Tokens &part, const ErrorLog::Error &error) {
  if (part.empty())
    return;
  const clang::SourceLocation first = part.front().getLocation();
  part = {placeholder(first)};
  log.errors.push_back(error);
  log.errors.back().location = first;
}

std::vector<const LaunchRepairer::Launch *>
LaunchRepairer::lostLaunches(const ParsedUnit &unit) const {
  if (launches.empty() || log.errors.empty())
    return {};
  LaunchFinder finder;
  for (clang::Decl *declaration : unit.declarations)
    finder.TraverseDecl(declaration);
  std::vector<const Launch *> lost;
  for (const Launch &launch : launches)
    if (!finder.closings.contains(launch.closing))
      lost.push_back(&launch);
  return lost;
}

bool LaunchRepairer::plan(const ParsedUnit &unit) {
  llvm::DenseMap<clang::SourceLocation, const ErrorLog::Error *> errorAt;
  for (const ErrorLog::Error &error : log.errors)
    if (error.location.isValid())
      errorAt.try_emplace(error.location, &error);

  bool isChanged = false;
  for (const Launch *launch : lostLaunches(unit)) {
    LaunchRepair &repair = repairs[{preprocessor.getSourceManager(), launch->opening}];
    const size_t countBefore = repair.size();
    for (const auto &[index, part] : llvm::enumerate(launch->parts))
      for (const clang::SourceLocation location : part)
        if (const ErrorLog::Error *error = errorAt.lookup(location))
          repair.try_emplace(index, *error);
    isChanged |= repair.size() > countBefore;
  }
  return isChanged;
}

} // namespace cudalint
