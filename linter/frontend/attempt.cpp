#include "frontend/attempt.h"

#include "frontend/compiler/compiler.h"
#include "frontend/recovery/builtin_attributes.h"
#include "frontend/recovery/chevrons.h"

#include "frontend/compiler/file_system.h"
#include "frontend/compiler/includes.h"
#include "frontend/compiler/parse_limits.h"
#include "frontend/compiler/user_code.h"
#include "frontend/recovery/erroneous_records.h"
#include "frontend/recovery/macros.h"
#include "frontend/recovery/other_builds.h"
#include "frontend/recovery/user_dialect.h"
#include "frontend/shortcuts/main_file_swap.h"
#include "frontend/shortcuts/pause_point.h"
#include "frontend/shortcuts/surplus_kernels.h"
#include "frontend/shortcuts/unrelated_headers.h"
#include "frontend/unknown/lenient_reader.h"

#include <clang/AST/DeclGroup.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaConsumer.h>

namespace cudalint {
namespace {

constexpr llvm::StringLiteral removedApiHeader = "prelude/removed_api.h";
constexpr size_t messagesKept = 10;

bool isC(const ParseRequest &request) { return request.path.ends_with(".c"); }

/// The header at the top of the chain of includes that leads to `location`.
llvm::StringRef outermostFile(const clang::SourceManager &sources, clang::SourceLocation location) {
  llvm::StringRef outermost;
  for (location = sources.getExpansionLoc(location); location.isValid();
       location = sources.getIncludeLoc(sources.getFileID(location)))
    if (const llvm::StringRef name = sources.getFilename(location); !name.empty())
      outermost = name;
  return outermost;
}

/// A missing header may have included any of the standard's.
bool suggestsCpp20(const ErrorLog::Error &error, bool lacksHeaders) {
  llvm::StringRef name = error.unknownName;
  if (!name.consume_front("std::") && !llvm::StringRef(error.message).ends_with("namespace 'std'"))
    return name == "consteval" || name == "constinit";
  return !lacksHeaders ||
         llvm::is_contained({"span", "bit_cast", "remove_cvref_t", "type_identity_t", "same_as",
                             "integral", "floating_point", "ranges", "numbers"},
                            name.split("::").first);
}

/// Its header may stand behind a switch, or in a header that is missing.
bool suggestsPyTorch(const ErrorLog::Error &error) {
  return llvm::is_contained({"at::Tensor", "torch::Tensor"}, error.unknownName);
}

struct Outcome {
  std::optional<ParseResult> result;
  bool isPlanImproved = false;
  std::string failure; ///< Why the parse was cut short.
};

class UnitConsumer : public clang::SemaConsumer {
public:
  UnitConsumer(clang::Preprocessor &preprocessor, const ParseRequest &request, Plan &plan,
               ErrorLog &log, Outcome &outcome)
      : preprocessor(preprocessor), sources(preprocessor.getSourceManager()), plan(plan), log(log),
        outcome(outcome),
        includes(listen<IncludeTracker>(preprocessor, request, plan.dialect, outcome.failure)),
        hiddenCode(listen<HiddenCode>(preprocessor)),
        otherBuilds(listen<OtherBuilds>(preprocessor, plan.dialect.architecture)),
        tokens(listen<TokenLog>()),
        dialect(listen<UserDialect>(preprocessor, isC(request), plan.isHostPass)),
        builtinAttributes(sources), spaceMerger(plan.spaceMerges),
        launchRepairer(preprocessor, plan.launchRepairs, log),
        limits(listen<ParseLimits>(outcome.failure)),
        pausePoint(listen<PausePoint>(
            preprocessor, request, [this] { return !raiseTier(); }, outcome.failure)) {
    listen<MainFileSwap>(preprocessor, request, [this] { return maySwap(); }, outcome.failure);
    preprocessor.setTokenWatcher([this](const clang::Token &token) {
      // The token is the parser's own, which is why a change to it takes effect.
      see(const_cast<clang::Token &>(token));
    });
    unit.isOwnFile = [&request](llvm::StringRef path) {
      return path == request.path || (request.ownsHeader && request.ownsHeader(path));
    };
    ErrorLog::askForSpaceMismatches(preprocessor.getDiagnostics());
    if (request.isOnlyMainFileShown)
      unrelatedHeaders = llvm::makeIntrusiveRefCnt<UnrelatedHeaders>(sources, unit);
  }

  void InitializeSema(clang::Sema &sema) override {
    unit.sema = &sema;
    unit.tokens = &tokens;
    if (unrelatedHeaders)
      sema.addExternalSource(unrelatedHeaders);
    unit.placeholders = &reader.emplace(sema, plan.integerTypes, log).placeholders();
  }

  bool shouldSkipFunctionBody(clang::Decl *declaration) override {
    if (clang::FunctionDecl *function = declaration->getAsFunction();
        function && isLenient() && isUserCode(sources, function->getLocation()))
      reader->widenExecutionSpace(*function);
    return isBodySkipped(*declaration);
  }

  clang::ASTMutationListener *GetASTMutationListener() override { return &erroneousRecords; }

  void HandleInterestingDecl(clang::DeclGroupRef /*precompiled*/) override {}

  /// Stops the parse as soon as it is clear that another will be needed.
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl *declaration : group)
      if (isUserCode(sources, declaration->getLocation()))
        unit.declarations.push_back(declaration);
    surplusKernels.dropFromQueue(*unit.sema);
    // The templates are instantiated after the last declaration, which takes as long again.
    if (!plan.isFinal && !outcome.isPlanImproved)
      outcome.isPlanImproved =
          avoidNameClashes() || (isAtEnd && reader->placeholders().reviseTypes());
    return outcome.failure.empty() && !changeDialect() && !raiseTier();
  }

  void HandleTranslationUnit(clang::ASTContext & /*context*/) override {
    if (!outcome.failure.empty())
      return;
    outcome.isPlanImproved = !plan.isFinal && improvePlan();
    if (!outcome.isPlanImproved)
      outcome.result = finish();
  }

private:
  template <class Listener, class... Arguments>
  Listener &listen(Arguments &&...arguments) {
    auto listener = std::make_unique<Listener>(std::forward<Arguments>(arguments)...);
    Listener &added = *listener;
    preprocessor.addPPCallbacks(std::move(listener));
    return added;
  }

  bool isLenient() const { return plan.isLenient || !includes.missingHeaders.empty(); }

  /// An error in a stand-in's own lines would name it.
  bool maySwap() const {
    return outcome.failure.empty() && plan.tier != Tier::Runtime &&
           llvm::none_of(log.errors, [&](const ErrorLog::Error &error) {
             return error.location.isValid() && sources.isWrittenInMainFile(error.location);
           });
  }

  void see(clang::Token &token) {
    if (!token.isAnnotation() && !reader->isRewritten()) {
      pausePoint.pauseIfDue();
      limits.see(token, *unit.sema);
      if (!outcome.failure.empty())
        skipRestOfFile();
    }
    if (reader->isReadingAhead())
      return;
    if (isLenient() && outcome.failure.empty())
      reader->see(token);
    if (token.isAnnotation())
      return;
    isAtEnd = token.is(clang::tok::eof);
    tokens.see(token);
    builtinAttributes.see(token);
    spaceMerger.see(token, *unit.sema);
    // `operator<<<T>` is no launch.
    const bool namesOperator = std::exchange(isAfterOperator, token.is(clang::tok::kw_operator));
    if (token.is(clang::tok::lesslessless) && !namesOperator &&
        isUserCode(sources, token.getLocation()))
      launchRepairer.read(token, isLenient());
    if (unrelatedHeaders)
      unrelatedHeaders->see(token);
    dialect.see(token);
    plan.templateKeywords.see(token, preprocessor);
  }

  void skipRestOfFile() {
    if (auto *lexer = static_cast<clang::Lexer *>(preprocessor.getCurrentFileLexer()))
      lexer->seek(lexer->getBuffer().size(), /*IsAtStartOfLine=*/true);
  }

  /// One cure at a time, since each may remove the errors that the next would work around.
  bool improvePlan() {
    return allowRelocatableCode() || avoidNameClashes() || changeDialect() ||
           (launchRepairer.countLost(unit) > 0 && becomeLenient()) ||
           reader->placeholders().reviseTypes() ||
           plan.spaceMerges.add(log.spaceMismatches, unit) ||
           plan.templateKeywords.add(log.uncalledNames, preprocessor) || launchRepairer.plan(unit);
  }

  /// Looks at the errors that have come since it last did.
  bool changeDialect() {
    const auto fresh = llvm::drop_begin(log.errors, std::exchange(errorsSeen, log.errors.size()));
    if (fresh.empty() || plan.isFinal)
      return false;
    // A build may declare names by means that we do not see, such as `-include`.
    outcome.isPlanImproved |= llvm::any_of(fresh, ErrorLog::mayLackName) && becomeLenient();
    if (llvm::any_of(fresh, suggestsPyTorch))
      includes.wantedTier = std::max(includes.wantedTier, Tier::PyTorch);
    const auto isFromCpp20 = [&](const ErrorLog::Error &error) {
      return suggestsCpp20(error, !includes.missingHeaders.empty());
    };
    if (plan.mayRaiseStandard && (tokens.hasConcepts() || llvm::any_of(fresh, isFromCpp20))) {
      plan.dialect.standard = 20;
      plan.mayRaiseStandard = false;
      outcome.isPlanImproved = true;
    }
    return outcome.isPlanImproved;
  }

  bool becomeLenient() { return !isLenient() && !std::exchange(plan.isLenient, true); }

  bool raiseTier() {
    const Tier wanted = std::min(includes.wantedTier, plan.highestTier);
    if (wanted > plan.tier && !plan.isFinal) {
      plan.tier = wanted;
      outcome.isPlanImproved = true;
    }
    return outcome.isPlanImproved;
  }

  /// Only then does Clang take a launch from a kernel, or an `extern __shared__` with a size.
  bool allowRelocatableCode() {
    const bool isNeeded = llvm::any_of(log.errors, [](const ErrorLog::Error &error) {
      return error.id == clang::diag::err_cuda_device_kernel_launch_require_rdc ||
             error.id == clang::diag::err_cuda_extern_shared;
    });
    return isNeeded && !std::exchange(plan.dialect.isRelocatable, true);
  }

  /// Leaves out the headers that the file did not ask for, if it has names in common with them.
  bool avoidNameClashes() {
    bool isChanged = false;
    for (const clang::SourceLocation rival : std::exchange(log.rivals, {})) {
      const llvm::StringRef header = outermostFile(sources, rival);
      if (header == embeddedPath(removedApiHeader)) {
        plan.declaresRemovedApi = false;
        isChanged = true;
      } else if (isOptionalPreludeHeader(header)) {
        plan.tier = plan.highestTier = Tier::Runtime;
        isChanged = true;
      }
    }
    return isChanged;
  }

  ParseResult finish() {
    for (const ErrorLog::Error &error : log.errors)
      if (error.location.isValid())
        unit.errors.push_back(error.location);
    unit.builtinAttributes = builtinAttributes.locations();
    unit.spaceClashes = spaceMerger.clashes();
    llvm::erase_if(unit.spaceClashes, [&](const ParsedUnit::SpaceClash &clash) {
      return builtinAttributes.covers(clash.location);
    });

    ParseResult result;
    result.includedFiles = includes.includedFiles.takeVector();
    result.missingHeaders = includes.missingHeaders.takeVector();
    result.errorCount = log.errors.size();
    for (const ErrorLog::Error &error : llvm::ArrayRef(log.errors).take_front(messagesKept))
      result.errors.push_back(error.message);
    result.hidingMacros = hiddenCode.hidingMacros(log.errors);
    result.otherBuilds = otherBuilds.builds;
    for (const llvm::StringRef name : plan.integerTypes.keys())
      result.integerTypes.push_back(name.str());
    unit.deviceTests = otherBuilds.deviceTests;
    result.lostLaunches = launchRepairer.countLost(unit);
    result.isPartial = unrelatedHeaders && unrelatedHeaders->removeFrom(unit.declarations);
    // Lowering instantiates templates, which adds to the list that it would be reading.
    result.module = lowerUnit(ParsedUnit(unit), plan.deviceTests);
    pausePoint.removePadding(result.module);
    return result;
  }

  clang::Preprocessor &preprocessor;
  const clang::SourceManager &sources;
  Plan &plan;
  ErrorLog &log;
  Outcome &outcome;
  ParsedUnit unit;
  IncludeTracker &includes;
  const HiddenCode &hiddenCode;
  const OtherBuilds &otherBuilds;
  TokenLog &tokens;
  UserDialect &dialect;
  BuiltinAttributes builtinAttributes;
  SpaceMerger spaceMerger;
  LaunchRepairer launchRepairer;
  ParseLimits &limits;
  PausePoint &pausePoint;
  SurplusKernels surplusKernels;
  ErroneousRecords erroneousRecords;
  std::optional<LenientReader> reader; ///< Made with `Sema`.
  llvm::IntrusiveRefCntPtr<UnrelatedHeaders> unrelatedHeaders;
  size_t errorsSeen = 0;
  bool isAfterOperator = false;
  bool isAtEnd = false;
};

std::vector<std::string> argumentsFor(const ParseRequest &request, const Plan &plan) {
  std::vector<std::string> arguments = dialectArguments(plan.dialect);
  if (plan.declaresRemovedApi)
    arguments.insert(arguments.end(), {"-include", embeddedPath(removedApiHeader)});
  if (isC(request))
    arguments.insert(arguments.end(), {"-include", embeddedPath("followed/c_source.h")});
  arguments.emplace_back("-D__NVCC__");
  llvm::append_range(arguments, projectArguments(request.flags));
  arguments.push_back(request.path);
  return arguments;
}

} // namespace

llvm::Expected<std::optional<ParseResult>> attemptParse(const ParseRequest &request, Plan &plan,
                                                        llvm::StringRef precompiledHeader) {
  Outcome outcome;
  const auto files = createFileSystem(precompiledHeader, &outcome.failure);
  auto invocation = createInvocation(argumentsFor(request, plan), files);
  if (!invocation)
    return invocation.takeError();

  // A parse with a pause ends in a process that is soon gone, while an editor waits for it.
  (*invocation)->getFrontendOpts().DisableFree = request.pause.has_value();
  clang::PreprocessorOptions &options = (*invocation)->getPreprocessorOpts();
  options.ImplicitPCHInclude = precompiledHeaderPath();
  // The cache has checked more than Clang would.
  options.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::PCH;
  for (const auto &[path, text] : request.unsavedFiles) {
    const std::string closedUp = closeUpChevrons(text).value_or(text);
    auto buffer = request.pause && request.pause->path == path
                      ? PausePoint::padded(closedUp, path)
                      : llvm::MemoryBuffer::getMemBufferCopy(closedUp, path);
    options.addRemappedFile(path, buffer.release());
  }

  ErrorLog log;
  runCompiler(*invocation, files, log, [&](clang::CompilerInstance &compiler) {
    return std::make_unique<UnitConsumer>(compiler.getPreprocessor(), request, plan, log, outcome);
  });
  if (!outcome.failure.empty())
    return llvm::createStringError(outcome.failure);
  // Clang reads or instantiates nothing after these errors.
  for (const ErrorLog::Error &error : log.errors) {
    if (error.id == clang::diag::err_bracket_depth_exceeded)
      return llvm::createStringError("its brackets are nested too deeply");
    if (error.id == clang::diag::err_template_recursion_depth_exceeded)
      return llvm::createStringError("its templates are nested too deeply");
  }
  if (!outcome.result && !outcome.isPlanImproved)
    return llvm::createStringError(log.errors.empty() ? "Clang did not run"
                                                      : log.errors.front().message);
  return std::move(outcome.result);
}

} // namespace cudalint
