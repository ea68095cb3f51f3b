// A compact binary form for what workers send and the cache stores. Only the build that wrote some
// bytes ever reads them, so the form has no version.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/LEB128.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

/// Makes a struct storable. List every member in order: one that is left out does not compile.
#define CUDALINT_STORED(Struct, ...)                                                               \
  template <typename Archive>                                                                      \
  void transfer(Archive &archive, std::type_identity_t<Struct> &stored) {                          \
    auto &[__VA_ARGS__] = stored;                                                                  \
    archive(__VA_ARGS__);                                                                          \
  }

namespace cudalint {

template <typename T>
concept StoredAsNumber = std::is_integral_v<T> || std::is_enum_v<T>;

class Writer {
public:
  template <typename... Values>
  void operator()(const Values &...values) {
    (write(values), ...);
  }

  /// Lets pointers to the elements of `owner` be written. Its elements follow by `contents`.
  template <typename Container>
  void own(const Container &owner) {
    write(owner.size());
    for (const auto &element : owner)
      targets.try_emplace(&element, targets.size() + 1);
  }

  template <typename Container>
  void contents(const Container &owner) {
    for (const auto &element : owner)
      write(element);
  }

  std::string bytes;
  bool failed = false; ///< A pointer led outside what is owned.

private:
  template <StoredAsNumber T>
  void write(const T &value) {
    std::array<uint8_t, 10> digits; // Seven bits in each.
    const unsigned length = llvm::encodeULEB128(static_cast<uint64_t>(value), digits.data());
    bytes.append(reinterpret_cast<const char *>(digits.data()), length);
  }

  void write(const std::string &text) {
    write(text.size());
    bytes += text;
  }

  template <typename T>
  void write(const T *const &pointer) {
    const size_t number = pointer ? targets.lookup(pointer) : 0;
    failed |= pointer && number == 0;
    write(number);
  }

  template <typename A, typename B>
  void write(const std::pair<A, B> &pair) {
    (*this)(pair.first, pair.second);
  }

  template <typename T>
  void write(const T &value) {
    if constexpr (requires { value.begin(); }) {
      write(value.size());
      contents(value);
    } else {
      transfer(*this, const_cast<T &>(value));
    }
  }

  llvm::DenseMap<const void *, size_t> targets;
};

/// Reads what `Writer` wrote. Other bytes set `failed`, or give some well-formed value.
class Reader {
public:
  explicit Reader(llvm::StringRef bytes) : rest(bytes) {}

  template <typename... Values>
  void operator()(Values &...values) {
    (read(values), ...);
  }

  template <typename Container>
  void own(Container &owner) {
    owner.resize(readCount());
    for (const auto &element : owner)
      targets.push_back({&element, &typeTag<typename Container::value_type>});
  }

  template <typename Container>
  void contents(Container &owner) {
    for (auto &element : owner)
      read(element);
  }

  llvm::StringRef rest;
  bool failed = false;

private:
  template <typename T>
  static constexpr char typeTag = 0;

  uint64_t fail() {
    failed = true;
    rest = {};
    return 0;
  }

  uint64_t readNumber() {
    unsigned length = 0;
    const char *error = nullptr;
    const uint64_t number =
        llvm::decodeULEB128(rest.bytes_begin(), &length, rest.bytes_end(), &error);
    if (error)
      return fail();
    rest = rest.drop_front(length);
    return number;
  }

  /// Every element takes a byte at least, which bounds what a wrong count can allocate.
  size_t readCount() {
    const uint64_t count = readNumber();
    return count <= rest.size() ? count : fail();
  }

  template <StoredAsNumber T>
  void read(T &value) {
    value = static_cast<T>(readNumber());
  }

  void read(std::string &text) {
    const size_t size = readCount();
    if (size != 0 || !text.empty())
      text = rest.take_front(size);
    rest = rest.drop_front(size);
  }

  template <typename T>
  void read(const T *&pointer) {
    const uint64_t number = readNumber();
    const bool isKnown = number - 1 < targets.size() && targets[number - 1].second == &typeTag<T>;
    pointer = isKnown ? static_cast<const T *>(targets[number - 1].first) : nullptr;
    if (number != 0 && !isKnown)
      fail();
  }

  template <typename A, typename B>
  void read(std::pair<A, B> &pair) {
    (*this)(pair.first, pair.second);
  }

  template <typename Key, typename Value>
  void read(std::map<Key, Value> &map) {
    for (size_t count = readCount(); count > 0 && !failed; --count) {
      std::pair<Key, Value> entry;
      read(entry);
      map.insert(map.end(), std::move(entry));
    }
  }

  template <typename T>
  void read(T &value) {
    if constexpr (requires { value.begin(); }) {
      value.resize(readCount());
      contents(value);
    } else {
      transfer(*this, value);
    }
  }

  std::vector<std::pair<const void *, const char *>> targets;
};

template <typename... Values>
std::string encode(const Values &...values) {
  Writer writer;
  writer(values...);
  return std::move(writer.bytes);
}

template <typename T>
std::optional<T> decode(llvm::StringRef bytes) {
  T value;
  Reader reader(bytes);
  reader(value);
  if (reader.failed || !reader.rest.empty())
    return std::nullopt;
  return value;
}

/// What a worker encoded, or the cause of its giving nothing.
template <typename T>
llvm::Expected<T> decodeAnswer(llvm::Expected<std::string> jobOutcome) {
  if (!jobOutcome)
    return jobOutcome.takeError();
  if (std::optional<T> value = decode<T>(*jobOutcome))
    return std::move(*value);
  return llvm::createStringError("its worker's answer could not be read");
}

} // namespace cudalint
