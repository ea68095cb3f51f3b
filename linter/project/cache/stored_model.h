// The members of each struct that is stored. A member added to one of them is added here too.
#pragma once

#include "analysis/options.h"
#include "frontend/parse.h"
#include "model/finding.h"
#include "project/cache/archive.h"
#include "report/report.h"

namespace cudalint {

CUDALINT_STORED(SourceFile, path, text, lineStarts, includes, areIncludesListed)
CUDALINT_STORED(Place, file, begin, end)
CUDALINT_STORED(Type::Field, name, offset, type)
CUDALINT_STORED(Type, kind, name, size, alignment, isSigned, isEnum, isStatus, isReference,
                pointsToConst, element, numbers, fields, isCallable, callOperator, hasShallowCopy,
                isGuessed)
CUDALINT_STORED(Node, op, type, place, operands, integer, variable, function, text)
CUDALINT_STORED(Variable, name, type, place, storage, alignment, isConst, isRestrict, isUsed,
                isTemporary, isDefined, isExported, isByAddress, initializer)
CUDALINT_STORED(Function, name, qualifiedName, linkName, templateArguments, place, extent, origin,
                returnType, parameters, result, hasBody, body, isKernel, runsOnDevice, runsOnHost,
                isMethod, isConstructor, isDestructor, isLambda, isNoReturn, isExported,
                hasCLinkage, isInstantiation, isInstantiatedExplicitly, hasErrors,
                hasMadeUpArguments, hasMadeUpNumbers, isOmitted, maxThreads, clusterExtents,
                blockExtents)
CUDALINT_STORED(Sighting, kernel, place, isInTemplate)
CUDALINT_STORED(Redeclaration, name, place, previous, spaces, previousSpaces)
CUDALINT_STORED(ArchitectureClash, kernel, place, test, difference)

template <typename Archive>
void transfer(Archive &archive, Module &module) {
  auto &[files, types, variables, functions, redeclarations, architectureClashes, builtinAttributes,
         checkMacros, kernelsSighted, launchesSighted, skippedRegions] = module;
  const auto transferOwners = [&](auto &...owners) {
    (archive.own(owners), ...);
    (archive.contents(owners), ...);
  };
  transferOwners(files, types, variables, functions);
  archive(redeclarations, architectureClashes, builtinAttributes, checkMacros, kernelsSighted,
          launchesSighted, skippedRegions);
}

CUDALINT_STORED(Build, architecture, macros, path, line, hidesKernels)
CUDALINT_STORED(ParseResult, module, prelude, includedFiles, missingHeaders, standard, errorCount,
                errors, lostLaunches, hidingMacros, otherBuilds, integerTypes, isPartial)

CUDALINT_STORED(Options, strict, architecture, pageableAccess, perThreadDefaultStream,
                localArrayBytes, hostPointerPattern, devicePointerPattern, plansRepros)

CUDALINT_STORED(Location, path, line, column, endLine, endColumn)
CUDALINT_STORED(Note, location, message)
CUDALINT_STORED(Edit, location, text)
CUDALINT_STORED(Fix, title, isSafe, edits)
CUDALINT_STORED(Symptom, tool, words, output, status)
CUDALINT_STORED(CallText, setUp, arguments)
CUDALINT_STORED(Recipe, obstacle, root, source, otherSources, flags, libraries, commandLine, callee,
                call, pythonArguments, usesBuffers, usesTorch, symptom, cautions, bytes)
CUDALINT_STORED(Finding, rule, severity, location, message, notes, fixes, anchor, formerAnchor,
                occurrences, unusedEntry, takesOddWidth, takesHugeGrid, recipe)
CUDALINT_STORED(Gap, location, reason, message, advice)
CUDALINT_STORED(AccessSite, id, kind, reason)
CUDALINT_STORED(LaunchCoverage, name, kernel, launch, context, hasAnswers, gaps, accesses)
CUDALINT_STORED(Limit, launcher, location, condition, site)
CUDALINT_STORED(UnitCoverage, launches, hostGaps, silences, limits)
CUDALINT_STORED(FileOutcome, path, missingHeaders, errorCount, errors, lostLaunches, assumedMacros,
                wasCached)

} // namespace cudalint
