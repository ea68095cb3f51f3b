#include "project/settings/settings_file.h"

#include "project/files/paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <set>

namespace cudalint {
namespace {

using Value = const YAML::Node &;
using Edits = std::vector<SettingsFile::Edit>;
using Keys = std::map<llvm::StringRef, std::function<void(Value)>>;

/// Aliases could otherwise repeat a long list until memory runs out.
constexpr size_t mostOverrideValues = 100'000;

/// yaml-cpp throws its own errors, so ours travel the same way as far as `parseSettings`.
[[noreturn]] void reject(Value at, const llvm::Twine &message) {
  throw YAML::Exception(at.Mark(), message.str());
}

template <typename T>
T orReject(Value at, llvm::Expected<T> result) {
  if (!result)
    reject(at, llvm::toString(result.takeError()));
  return std::move(*result);
}

std::string text(Value value) {
  if (!value.IsScalar() || value.Scalar().empty())
    reject(value, "expected one value");
  return value.Scalar();
}

bool flag(Value value) {
  bool result = false;
  if (!YAML::convert<bool>::decode(value, result))
    reject(value, "expected true or false");
  return result;
}

unsigned positiveNumber(Value value) {
  unsigned number = 0;
  if (!value.IsScalar() || !llvm::to_integer(value.Scalar(), number, 10) || number == 0)
    reject(value, "expected a positive whole number");
  return number;
}

/// LLVM compiles an expression by recursion, and copies what a bound or a back-reference repeats.
bool isCheapToCompile(llvm::StringRef pattern) {
  constexpr uint64_t mostSteps = 100'000;
  constexpr size_t longest = 1000;
  static const llvm::Regex backReference(R"(\\[1-9])");
  if (pattern.size() > longest || backReference.match(pattern))
    return false;
  uint64_t steps = pattern.size();
  for (llvm::StringRef bound : llvm::drop_begin(llvm::split(pattern, '{'))) {
    uint64_t least = 0;
    uint64_t most = 0;
    if (!bound.consumeInteger(10, least) && bound.consume_front(","))
      bound.consumeInteger(10, most);
    steps = llvm::SaturatingMultiply(steps, std::min(std::max(least, most), mostSteps) + 1);
  }
  return steps <= mostSteps;
}

std::string regularExpression(Value value) {
  if (!isCheapToCompile(text(value)))
    reject(value, "this regular expression is too long, repeats too much or has a back-reference");
  if (std::string problem; !llvm::Regex(text(value)).isValid(problem))
    reject(value, "'" + text(value) + "' is not a regular expression: " + problem);
  return text(value);
}

unsigned architecture(Value value) {
  const std::optional<unsigned> number = parseArchitecture(text(value));
  if (!number)
    reject(value, "'" + text(value) + "' is not a GPU architecture, such as sm_80");
  return *number;
}

Level level(Value value) {
  const std::vector<llvm::StringRef> names{"off", "on", "warning", "error"};
  if (bool isOn = false; YAML::convert<bool>::decode(value, isOn))
    return isOn ? Level::On : Level::Off;
  const auto found = llvm::find(names, text(value));
  if (found == names.end())
    reject(value, unknownName("level", text(value), names));
  return static_cast<Level>(found - names.begin());
}

/// One item may be written without the brackets.
void forEachItem(Value list, llvm::function_ref<void(Value)> read) {
  if (list.IsMap())
    reject(list, "expected a list");
  if (list.IsScalar())
    read(list);
  for (const auto &item : list)
    read(item);
}

void forEachEntry(Value map, llvm::function_ref<void(Value key, Value value)> read) {
  if (!map.IsMap() && !map.IsNull())
    reject(map, "expected keys with values, as in 'key: value'");
  std::set<std::string> seen;
  for (const auto &entry : map) {
    if (!seen.insert(text(entry.first)).second)
      reject(entry.first, "'" + text(entry.first) + "' is given twice");
    read(entry.first, entry.second);
  }
}

void readKeys(Value map, const Keys &keys) {
  forEachEntry(map, [&](Value key, Value value) {
    const auto known = keys.find(key.Scalar());
    if (known == keys.end())
      reject(key, unknownName("key", text(key), llvm::to_vector(llvm::make_first_range(keys))));
    try {
      known->second(value);
    } catch (const YAML::Exception &) {
      if (value.IsNull()) // Its place is that of whatever follows.
        reject(key, "'" + text(key) + "' needs a value");
      throw;
    }
  });
}

/// Turns the keys that may stand at the top or in an override into edits.
class SectionReader {
public:
  SectionReader(llvm::StringRef folder, Edits &edits, std::vector<Note> &warnings)
      : folder(folder), edits(edits), warnings(warnings) {}

  Keys keys() {
    return {
        {"strict", option(&Options::strict, flag)},
        {"fail-on-unchecked", [this](Value value) { readGate(value); }},
        {"pageable-access", option(&Options::pageableAccess, flag)},
        {"per-thread-default-stream", option(&Options::perThreadDefaultStream, flag)},
        {"architecture", [this](Value value) { readArchitecture(value); }},
        {"cuda-path", [this](Value value) { readCudaPath(value); }},
        {"include-paths", flags([this](Value path) { return "-I" + includeFolder(path); })},
        {"defines", flags([](Value macro) { return "-D" + text(macro); })},
        {"limits", [this](Value limits) { readKeys(limits, limitKeys()); }},
        {"rules", [this](Value rules) { readRules(rules); }},
    };
  }

  Keys limitKeys() {
    return {{"seconds", limit(&Limits::seconds)}, {"megabytes", limit(&Limits::megabytes)}};
  }

  Keys optionsOf(llvm::StringRef rule) {
    if (rule == "large-local-array")
      return {{"bytes", option(&Options::localArrayBytes, positiveNumber)}};
    if (rule == "pointer-naming")
      return {{"host-pattern", option(&Options::hostPointerPattern, regularExpression)},
              {"device-pattern", option(&Options::devicePointerPattern, regularExpression)}};
    return {};
  }

private:
  template <typename Member, typename Read>
  Keys::mapped_type option(Member Options::*member, Read read) {
    return [this, member, read](Value value) {
      edits.emplace_back(
          [member, stated = read(value)](Settings &to) { to.options.*member = stated; });
    };
  }

  Keys::mapped_type limit(unsigned Limits::*member) {
    return [this, member](Value value) {
      edits.emplace_back(
          [member, stated = positiveNumber(value)](Settings &to) { to.limits.*member = stated; });
    };
  }

  Keys::mapped_type flags(const std::function<std::string(Value)> &spell) {
    return [this, spell](Value list) {
      forEachItem(list, [&](Value item) {
        edits.emplace_back([spelled = spell(item)](Settings &to) { to.flags.push_back(spelled); });
      });
    };
  }

  /// A build may make it later, so one that is absent is no error.
  std::string includeFolder(Value value) {
    std::string path = resolvePath(folder, text(value));
    if (!llvm::sys::fs::is_directory(path))
      warnings.push_back(
          {{.line = value.Mark().line + 1U},
           "the include path '" + text(value) + "' " +
               (llvm::sys::fs::exists(path) ? "is not a folder" : "does not exist")});
    return path;
  }

  void readGate(Value value) {
    edits.emplace_back([isOn = flag(value)](Settings &to) { to.failsOnUnchecked = isOn; });
  }

  void readArchitecture(Value value) {
    edits.emplace_back([number = architecture(value)](Settings &to) {
      to.options.architecture = number;
      to.statesArchitecture = true;
    });
  }

  void readCudaPath(Value value) {
    edits.emplace_back([path = orReject(value, resolveCudaPath(folder, text(value)))](
                           Settings &to) { to.cudaPath = path; });
  }

  void readRules(Value rules) {
    forEachEntry(rules, [&](Value key, Value value) {
      const std::string id = orReject(key, ruleNamed(text(key)))->id.str();
      Keys keys = optionsOf(id);
      keys["level"] = [&](Value name) {
        edits.emplace_back([id, stated = level(name)](Settings &to) { to.levels[id] = stated; });
      };
      if (value.IsNull())
        reject(key, "'" + id + "' needs a level: off, on, warning or error");
      if (value.IsMap())
        readKeys(value, keys);
      else
        keys["level"](value);
    });
  }

  llvm::StringRef folder;
  Edits &edits;
  std::vector<Note> &warnings;
};

PathPatterns patterns(Value list, llvm::StringRef folder) {
  PathPatterns result(folder.str());
  forEachItem(list, [&](Value pattern) { result.add(text(pattern)); });
  return result;
}

SettingsFile::Override readOverride(Value section, llvm::StringRef folder,
                                    std::vector<Note> &warnings) {
  SettingsFile::Override result{PathPatterns(folder.str()), {}};
  SectionReader reader(folder, result.edits, warnings);
  Keys keys = reader.keys();
  keys["paths"] = [&](Value list) { result.paths = patterns(list, folder); };
  readKeys(section, keys);
  if (result.paths.size() == 0)
    reject(section, "an override needs 'paths'");
  return result;
}

SettingsFile readDocument(Value document, llvm::StringRef folder) {
  SettingsFile file;
  SectionReader reader(folder, file.edits, file.warnings);
  Keys keys = reader.keys();
  keys["exclude"] = [&](Value list) { file.excluded = patterns(list, folder); };
  keys["overrides"] = [&](Value list) {
    size_t values = 0;
    forEachItem(list, [&](Value item) {
      const auto &added = file.overrides.emplace_back(readOverride(item, folder, file.warnings));
      values += added.edits.size() + added.paths.size();
      if (values > mostOverrideValues)
        reject(list, "the overrides hold more than " + llvm::Twine(mostOverrideValues) + " values");
    });
  };
  readKeys(document, keys);
  return file;
}

/// The first line with content after the first document. `YAML::LoadAll` could tell, but it never
/// returns from a stray comma.
std::optional<unsigned> lineOfSecondDocument(llvm::StringRef text) {
  bool hasBegun = false;
  bool hasEnded = false;
  unsigned number = 0;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (const llvm::StringRef marker = line.take_until(llvm::isSpace);
        marker == "---" || marker == "...") {
      hasEnded |= std::exchange(hasBegun, true);
      line = line.drop_front(marker.size());
    }
    if (line.trim().empty() || line.ltrim().starts_with('#') || line.starts_with('%'))
      continue;
    if (hasEnded)
      return number;
    hasBegun = true;
  }
  return std::nullopt;
}

/// yaml-cpp's own words for a tab, or for deep nesting, do not name the cause.
std::string causeOf(const YAML::Exception &error, llvm::StringRef text) {
  if (dynamic_cast<const YAML::DeepRecursion *>(&error))
    return "it is nested too deeply";
  for (int line = 0; line < error.mark.line; ++line)
    text = text.split('\n').second;
  const bool hasTab =
      text.take_while([](char byte) { return byte == ' ' || byte == '\t'; }).contains('\t');
  return error.msg + (hasTab ? "; indent with spaces, not tabs" : "");
}

} // namespace

Settings SettingsFile::settingsFor(llvm::StringRef path) const {
  Settings settings;
  for (const Edit &edit : edits)
    edit(settings);
  for (const Override &section : overrides)
    if (section.paths.cover(path))
      for (const Edit &edit : section.edits)
        edit(settings);
  settings.isExcluded = excluded.cover(path);
  return settings;
}

std::vector<std::string> keysOfSection() {
  SettingsFile unused;
  SectionReader reader("", unused.edits, unused.warnings);
  std::vector<std::string> names;
  const auto add = [&](const std::string &prefix, const Keys &keys) {
    for (const llvm::StringRef key : llvm::make_first_range(keys))
      names.push_back(prefix + key.str());
  };
  add("", reader.keys());
  add("limits.", reader.limitKeys());
  for (const Rule *rule : allRules())
    add("rules." + rule->id.str() + ".", reader.optionsOf(rule->id));
  return names;
}

llvm::Expected<SettingsFile> parseSettings(const std::string &text, llvm::StringRef folder) {
  try {
    SettingsFile file = readDocument(YAML::Load(text), folder);
    if (const std::optional<unsigned> line = lineOfSecondDocument(text))
      file.warnings.push_back({{.line = *line},
                               "this is a second YAML document, which is not read; delete the "
                               "'---' or '...' above it"});
    return file;
  } catch (const YAML::Exception &error) {
    return llvm::createStringError(llvm::Twine(std::max(error.mark.line, 0) + 1) + ":" +
                                   llvm::Twine(std::max(error.mark.column, 0) + 1) + ": " +
                                   causeOf(error, text));
  }
}

} // namespace cudalint
