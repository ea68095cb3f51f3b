#include "frontend/recovery/error_log.h"

#include "frontend/compiler/user_code.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/SmallString.h>

namespace cudalint {
namespace {

namespace diag = clang::diag;

bool isSpaceMismatch(unsigned id) {
  return id == diag::err_cuda_ovl_target || id == diag::warn_offload_incompatible_redeclare;
}

bool isAmbiguity(unsigned id) {
  return id == diag::err_ambiguous_reference || id == diag::err_ovl_ambiguous_call ||
         id == diag::err_ovl_ambiguous_oper_binary;
}

bool isRedefinition(unsigned id) {
  return llvm::is_contained<unsigned>(
      {diag::err_redefinition, diag::err_redefinition_different_kind,
       diag::err_redefinition_different_type, diag::err_redefinition_different_typedef,
       diag::err_redefinition_of_enumerator, diag::err_conflicting_types,
       diag::err_ovl_diff_return_type, diag::err_use_with_wrong_tag, diag::err_static_non_static,
       diag::err_different_language_linkage, diag::err_tag_definition_of_typedef},
      id);
}

/// Their messages quote the name first.
bool isUnknownName(unsigned id) {
  return id == diag::err_undeclared_var_use || id == diag::err_unknown_typename ||
         id == diag::err_no_member;
}

/// Errors after which the tree is as complete as it would have been without them.
bool isHarmless(unsigned id) {
  return llvm::is_contained<unsigned>(
      {diag::err_pp_hash_error, diag::err_static_assert_failed,
       diag::err_static_assert_requirement_failed, diag::err_pragma_loop_precedes_nonloop,
       diag::err_pragma_loop_compatibility, diag::err_pragma_loop_invalid_argument_type,
       diag::err_pragma_loop_missing_argument, diag::err_cuda_device_exceptions, diag::err_cuda_vla,
       diag::err_mismatched_exception_spec, diag::err_function_marked_override_not_overriding,
       diag::err_alignas_underaligned},
      id);
}

/// Where the name is that a message quotes, though it may point at the name's qualifier.
clang::SourceLocation quotedName(const clang::Diagnostic &diagnostic) {
  llvm::SmallString<128> message;
  diagnostic.FormatDiagnostic(message);
  const llvm::StringRef name = message.str().rtrim('\'').rsplit('\'').second;
  const clang::SourceManager &sources = diagnostic.getSourceManager();
  const clang::SourceLocation start = diagnostic.getLocation();
  const auto [file, offset] = sources.getDecomposedSpellingLoc(start);
  const size_t distance = sources.getBufferData(file).substr(offset).split('(').first.rfind(name);
  if (distance == llvm::StringRef::npos)
    return {};
  const clang::SourceLocation found = start.getLocWithOffset(static_cast<int>(distance));
  return sources.isInFileID(found, sources.getFileID(start)) ? found : clang::SourceLocation();
}

clang::SourceLocation uncalledName(const clang::Diagnostic &diagnostic) {
  const unsigned id = diagnostic.getID();
  if (id == diag::err_template_kw_missing)
    return quotedName(diagnostic);
  if (id == diag::err_missing_dependent_template_keyword)
    return diagnostic.getLocation();
  if ((id == diag::err_ovl_unresolvable || id == diag::err_bound_member_function) &&
      diagnostic.getNumRanges() > 0)
    return diagnostic.getRange(0).getEnd();
  return {};
}

std::string describe(const clang::Diagnostic &diagnostic) {
  llvm::SmallString<256> text;
  if (diagnostic.hasSourceManager() && diagnostic.getLocation().isValid()) {
    const clang::SourceManager &sources = diagnostic.getSourceManager();
    text += sources.getFileLoc(diagnostic.getLocation()).printToString(sources) + ": ";
  }
  text += "error: ";
  diagnostic.FormatDiagnostic(text);
  return text.str().str();
}

} // namespace

void ErrorLog::askForSpaceMismatches(clang::DiagnosticsEngine &engine) {
  // Unlike a warning, a remark gets past `-w`.
  engine.setSeverity(diag::warn_offload_incompatible_redeclare, diag::Severity::Remark, {});
}

bool ErrorLog::mayLackName(const Error &error) {
  // `void BOUNDS(256) f()` reads as a variable of an incomplete type.
  return isUnknownName(error.id) ||
         llvm::is_contained<unsigned>({diag::err_missing_type_specifier, diag::err_no_template,
                                       diag::err_typecheck_decl_incomplete_type,
                                       diag::err_typename_nested_not_found,
                                       diag::err_no_member_template, diag::err_expected_class_name},
                                      error.id);
}

void ErrorLog::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                const clang::Diagnostic &diagnostic) {
  if (level == clang::DiagnosticsEngine::Note) {
    addNote(diagnostic);
    return;
  }
  candidates.clear();
  involvesUser = isRedefinition(diagnostic.getID());
  latest = {diagnostic.getID(), diagnostic.getLocation()};
  // A template that names itself twice would be tried down every path to the depth limit.
  if (latest.id == diag::err_template_recursion_depth_exceeded)
    const_cast<clang::DiagnosticsEngine *>(diagnostic.getDiags())->setFatalsAsError(false);
  if (level < clang::DiagnosticsEngine::Error || isSpaceMismatch(latest.id) ||
      isHarmless(latest.id))
    return;
  if (const clang::SourceLocation name = uncalledName(diagnostic); name.isValid())
    uncalledNames.push_back(name);
  latest.message = describe(diagnostic);
  if (isUnknownName(latest.id))
    latest.unknownName = llvm::StringRef(latest.message)
                             .split("error: ")
                             .second.split('\'')
                             .second.split('\'')
                             .first;
  if (latest.unknownName != undeclaredPlaceholder)
    errors.push_back(latest);
}

void ErrorLog::addUnknownName(llvm::StringRef name, clang::SourceLocation location,
                              const clang::SourceManager &sources) {
  errors.push_back({diag::err_undeclared_var_use, location,
                    sources.getFileLoc(location).printToString(sources) + ": error: '" +
                        name.str() + "' is not declared",
                    name.str()});
}

void ErrorLog::addNote(const clang::Diagnostic &note) {
  const clang::SourceLocation location = note.getLocation();
  if (location.isInvalid())
    return;
  if (isSpaceMismatch(latest.id))
    spaceMismatches.push_back({latest.location, location});
  if (!isAmbiguity(latest.id) && !isRedefinition(latest.id))
    return;
  // An unknown type converts to anything, so it makes a library's own overloads ambiguous.
  candidates.push_back(location);
  involvesUser |= llvm::is_contained<unsigned>(
                      {diag::note_ovl_candidate, diag::note_ambiguous_candidate}, note.getID()) &&
                  isUserCode(note.getSourceManager(), location);
  if (involvesUser)
    llvm::append_range(rivals, std::exchange(candidates, {}));
}

} // namespace cudalint
