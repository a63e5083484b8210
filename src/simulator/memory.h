//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_MEMORY_H
#define BARRIER_EXT_SIMULATOR_MEMORY_H

// The shadow of a block's shared memory, and that of global memory.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "executable.h"
#include "history.h"
#include "shadow.h"

namespace bx_simulator
{
//! What the last atomic write to each address has released.
using AtomicReleases = std::unordered_map<const void*, Clocks>;

class SharedMemory
{
public:
  //! `base` is from `own_shared_base`. It fills the variables with a pattern, as a GPU does not clear them.
  SharedMemory(unsigned char* base, std::size_t dynamic_bytes);

  [[nodiscard]] bool holds(const void* address) const
  {
    return offset_of(address) < size_;
  }

  [[nodiscard]] std::size_t offset_of(const void* address) const
  {
    return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(base_);
  }

  [[nodiscard]] unsigned char* at(std::size_t offset) const
  {
    return base_ + offset;
  }

  //! Null between variables.
  [[nodiscard]] const SharedVariable* variable_at(const void* address) const;

  //! The bytes from an address to the end of its variable. It is negative beyond the launch's dynamic shared memory.
  [[nodiscard]] std::ptrdiff_t room_from(const void* address) const;

  //! The cells of a variable, from its start.
  Cell* cells_of(const SharedVariable& variable);

  //! Calls `visit(access, address)` for all that the shadow holds.
  template <class Visit>
  void for_each_access(Visit visit) const
  {
    for (const auto& [variable, cells] : cells_)
    {
      for (std::size_t i = 0; i < cells.size(); ++i)
      {
        const auto in_cell = [&, start = at(variable->offset + i * cell_bytes)](const Access& access, ByteMask bytes) {
          visit(access, start + __builtin_ctz(bytes));
        };
        cells[i].writes.for_each(whole_cell, in_cell);
        cells[i].reads.for_each(whole_cell, in_cell);
      }
    }
  }

  //! As in "byte 20 of the shared variable tile".
  [[nodiscard]] std::string describe(const void* address) const;

  AtomicReleases atomics;

private:
  [[nodiscard]] std::size_t size_of(const SharedVariable& variable) const
  {
    return variable.is_dynamic ? dynamic_bytes_ : variable.size;
  }

  unsigned char* base_;
  std::size_t size_;
  std::size_t dynamic_bytes_;
  mutable const SharedVariable* last_found_ = nullptr;
  std::vector<std::pair<const SharedVariable*, std::vector<Cell>>> cells_;
};

class GlobalMemory
{
public:
  Cell& cell(std::uintptr_t index)
  {
    if (last_page_ == nullptr || index / page_cells != last_index_)
    {
      last_index_ = index / page_cells;
      last_page_  = &pages_[last_index_];
    }
    return (*last_page_)[index % page_cells];
  }

  AtomicReleases atomics;

private:
  //! Pages are small, so that a gather of scattered rows costs no more than the rows.
  static constexpr std::size_t page_cells = 32;

  using Page = std::array<Cell, page_cells>;

  std::unordered_map<std::uintptr_t, Page> pages_;
  std::uintptr_t last_index_ = 0;
  Page* last_page_           = nullptr;
};
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_MEMORY_H
