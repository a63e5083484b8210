//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_ACCESS_H
#define BARRIER_EXT_SIMULATOR_ACCESS_H

#include <cstdint>
#include <utility>

#include "call_stack.h"
#include "clock.h"
#include "pool.h"

namespace bx_simulator
{
//! A volatile access counts as a relaxed atomic one, as it does in PTX.
enum class Kind : std::uint8_t
{
  read,
  write,
  volatile_read,
  atomic_read,
  atomic_write,
  atomic_update,
  copy_read,
  copy_write,
  copy_reduce
};

inline constexpr std::size_t kind_count = static_cast<std::size_t>(Kind::copy_reduce) + 1;

constexpr bool is_copy(Kind kind)
{
  return kind >= Kind::copy_read;
}

constexpr bool is_read(Kind kind)
{
  return kind == Kind::read || kind == Kind::volatile_read || kind == Kind::atomic_read || kind == Kind::copy_read;
}

constexpr bool is_atomic(Kind kind)
{
  return Kind::volatile_read <= kind && kind <= Kind::atomic_update;
}

//! Those of both proxies may mix, as they do in a reduction with unaligned ends. An atomic read starts a loop of
//! compare-and-swap.
constexpr bool is_reduction(Kind kind)
{
  return kind == Kind::atomic_read || kind == Kind::atomic_update || kind == Kind::copy_reduce;
}

enum class Direction : std::uint8_t
{
  load,
  store,
  to_peer
};

//! How far the thread that issued a store has got with it.
enum class StoreStep : std::uint8_t
{
  issued,
  committed,
  left_pending, //!< By a wait that allowed for newer groups.
  only_read_awaited,
  awaited
};

//! The ordinary accesses that one thread makes from one site at one time, or one side of a copy.
struct Access
{
  Event start;
  Site site;
  Kind kind;
  std::uint32_t scatter = 0; //!< Which scatter made it, if any.

  // The rest is for copies.
  Direction direction   = Direction::load;
  StoreStep step        = StoreStep::issued;
  bool was_left_pending = false;
  Site wait_site        = 0;
  Event end{}; //!< The phase of its barrier, or its thread's wait. Until there is one, the time is 0.

  mutable std::uint32_t references = 0;
};

//! A counted reference to an `Access`. It is an index, so that shadow memory can hold one in four bytes.
class AccessRef
{
public:
  AccessRef() = default;

  explicit AccessRef(const Access& access)
      : index_(pool.add(access))
  {
    retain(index_);
  }

  AccessRef(const AccessRef& other)
      : index_(other.index_)
  {
    retain(index_);
  }

  AccessRef& operator=(AccessRef other)
  {
    std::swap(index_, other.index_);
    return *this;
  }

  ~AccessRef()
  {
    release(index_);
  }

  Access* operator->() const
  {
    return &pool[index_];
  }

  Access& operator*() const
  {
    return pool[index_];
  }

  //! 0 if there is none.
  [[nodiscard]] std::uint32_t index() const
  {
    return index_;
  }

private:
  friend class AccessList;

  static void retain(std::uint32_t index)
  {
    if (index != 0)
    {
      ++pool[index].references;
    }
  }

  static void release(std::uint32_t index)
  {
    if (index != 0 && --pool[index].references == 0)
    {
      pool.remove(index);
    }
  }

  inline static Pool<Access> pool;
  std::uint32_t index_ = 0;
};
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_ACCESS_H
