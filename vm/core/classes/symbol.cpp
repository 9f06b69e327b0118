#include "vm/core/classes/symbol.h"

#include <algorithm>
#include <functional>
#include <mutex>

#include "vm/core/classes/metadata.h"

namespace tazza {
namespace {

std::mutex symbolMutex;

const Symbol* newSymbol(Arena& arena, std::string_view text, uint32_t hash) {
  auto* symbol = new (arena.allocate(sizeof(Symbol) + text.size() + 1))
      Symbol{0, hash, static_cast<uint32_t>(text.size())};
  std::copy(text.begin(), text.end(), reinterpret_cast<char*>(symbol + 1));
  return symbol;
}

const Signature* newSignature(Arena& arena, std::string_view descriptor) {
  std::array<BasicType, kMaxArguments> parameters;
  size_t count = 0;
  size_t at = 1;
  for (; descriptor[at] != ')' && count < parameters.size(); ++at) {
    parameters[count++] = classfile::basicTypeOf(descriptor[at]);
    while (descriptor[at] == '[') {
      ++at;
    }
    if (descriptor[at] == 'L') {
      at = descriptor.find(';', at);
    }
  }
  return arena.make<Signature>(arena.copy(std::span(parameters.data(), count)),
                               classfile::basicTypeOf(descriptor[at + 1]));
}

}  // namespace

const Signature& Symbol::signature() const {
  uint32_t address = cachedSignature.load(std::memory_order_acquire);
  if (address == 0) [[unlikely]] {
    // Threads that race here make equal signatures, and any of them will do.
    address = lowAddress(newSignature(metadata().bootLoader.arena, text()));
    cachedSignature.store(address, std::memory_order_release);
  }
  return *fromLowAddress<const Signature>(address);
}

const Symbol* intern(std::string_view text) { return PendingSymbol(text).intern(); }

const Symbol* privateName(Loader& loader, std::string_view text) {
  return newSymbol(loader.arena, text, PendingSymbol(text).hash);
}

PendingSymbol::PendingSymbol(std::string_view text)
    : text(text), hash(static_cast<uint32_t>(std::hash<std::string_view>()(text))) {
  metadata().symbols.prefetch(hash);
}

const Symbol* PendingSymbol::intern() const {
  HashTable<const Symbol>& symbols = metadata().symbols;
  const auto matches = [this](const Symbol* symbol) { return symbol->text() == text; };
  if (const Symbol* symbol = symbols.find(hash, matches)) {
    return symbol;
  }
  const std::lock_guard lock(symbolMutex);
  const Symbol* symbol = symbols.find(hash, matches);
  if (symbol == nullptr) {
    Arena& arena = metadata().bootLoader.arena;
    symbol = newSymbol(arena, text, hash);
    symbols.insert(arena, hash, symbol);
  }
  return symbol;
}

}  // namespace tazza
