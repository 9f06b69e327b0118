#include "vm/report/native_symbols.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <span>

// libstdc++'s demangler without its allocation. Only the static library has it.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] int __gcclibcxx_demangle_callback(const char* name,
                                                           void (*take)(const char*, size_t, void*),
                                                           void* context);

namespace tazza::report {
namespace {

const char* mapFile(const char* path) {
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  void* bytes = mmap(nullptr, lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  return bytes != MAP_FAILED ? static_cast<const char*>(bytes) : nullptr;
}

template <typename T>
std::span<const T> tableAt(const char* file, size_t offset, size_t count) {
  return {reinterpret_cast<const T*>(file + offset), count};
}

const char* functionAt(const char* file, uintptr_t offset) {
  const Elf64_Ehdr& header = tableAt<Elf64_Ehdr>(file, 0, 1).front();
  const auto sections = tableAt<Elf64_Shdr>(file, header.e_shoff, header.e_shnum);
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type != SHT_SYMTAB && section.sh_type != SHT_DYNSYM) {
      continue;
    }
    for (const Elf64_Sym& symbol :
         tableAt<Elf64_Sym>(file, section.sh_offset, section.sh_size / sizeof(Elf64_Sym))) {
      if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && offset - symbol.st_value < symbol.st_size) {
        return file + sections[section.sh_link].sh_offset + symbol.st_name;
      }
    }
  }
  return nullptr;
}

}  // namespace

NativePlace findNativePlace(uintptr_t address) {
  Dl_info library = {};
  link_map* map = nullptr;
  if (dladdr1(reinterpret_cast<void*>(address), &library, reinterpret_cast<void**>(&map),
              RTLD_DL_LINKMAP) == 0) {
    return {};
  }
  const uintptr_t offset = address - map->l_addr;
  const char* file = mapFile(map->l_name[0] != '\0' ? map->l_name : "/proc/self/exe");
  return {library.dli_fname, offset, file != nullptr ? functionAt(file, offset) : nullptr};
}

void writeDemangled(const char* name, void (*write)(std::string_view)) {
  const auto take = [](const char* piece, size_t size, void* context) {
    reinterpret_cast<decltype(write)>(context)({piece, size});
  };
  if (__gcclibcxx_demangle_callback == nullptr ||
      __gcclibcxx_demangle_callback(name, take, reinterpret_cast<void*>(write)) != 0) {
    write(name);
  }
}

}  // namespace tazza::report
