//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_SHADOW_H
#define BARRIER_EXT_SIMULATOR_SHADOW_H

// For each byte, the accesses that a later one may still conflict with.

#include <cstddef>
#include <cstdint>

#include "access.h"
#include "pool.h"

namespace bx_simulator
{
inline constexpr std::size_t cell_bytes = 16;

//! A bit for each byte of a cell.
using ByteMask = std::uint16_t;

inline constexpr ByteMask whole_cell = 0xFFFF;

//! Accesses to a cell, newest first. The usual list is one access to all of it, and takes no node.
class AccessList
{
public:
  AccessList()                             = default;
  AccessList(const AccessList&)            = delete;
  AccessList& operator=(const AccessList&) = delete;

  ~AccessList()
  {
    erase([](const Access&, ByteMask) { return whole_cell; });
  }

  //! Calls `visit(access, bytes)`.
  template <class Visit>
  void for_each(Visit visit) const
  {
    for (Link link = head_; link != 0; link = entry(link).next)
    {
      visit(AccessRef::pool[entry(link).access], entry(link).bytes);
    }
  }

  //! Takes the bytes that `select(access, bytes)` returns away from each entry.
  template <class Select>
  void erase(Select select)
  {
    for (Link* link = &head_; *link != 0;)
    {
      Node rest = entry(*link);
      rest.bytes &= static_cast<ByteMask>(~select(AccessRef::pool[rest.access], rest.bytes));
      discard(*link);
      if (rest.bytes == 0)
      {
        AccessRef::release(rest.access);
        *link = rest.next;
        continue;
      }
      *link = link_to(rest);
      if (is_direct(*link))
      {
        return;
      }
      link = &nodes[*link / 2].next;
    }
  }

  //! Returns true if the list has doubled since the last `mark_pruned`.
  bool push(const AccessRef& access, ByteMask bytes)
  {
    Node first = head_ == 0 ? Node{} : entry(head_);
    if (first.access == access.index())
    {
      first.bytes |= bytes;
      discard(head_);
    }
    else
    {
      AccessRef::retain(access.index());
      first = {access.index(), head_, bytes, static_cast<std::uint16_t>(first.pushes_left - (first.pushes_left != 0))};
    }
    head_ = link_to(first);
    return first.pushes_left == 0;
  }

  void mark_pruned()
  {
    std::uint16_t length = least_pushes;
    for_each([&](const Access&, ByteMask) { length += length != UINT16_MAX ? 1 : 0; });
    if (head_ != 0 && !is_direct(head_))
    {
      nodes[head_ / 2].pushes_left = length;
    }
  }

private:
  //! 0, or twice the index of a node, or one more than twice the index of a last access to the whole cell.
  using Link = std::uint32_t;

  static constexpr std::uint16_t least_pushes = 5;

  struct Node
  {
    std::uint32_t access      = 0;
    Link next                 = 0;
    ByteMask bytes            = whole_cell;
    std::uint16_t pushes_left = least_pushes;
  };

  static bool is_direct(Link link)
  {
    return link % 2 == 1;
  }

  static Node entry(Link link)
  {
    return is_direct(link) ? Node{link / 2, 0, whole_cell, least_pushes} : nodes[link / 2];
  }

  static Link link_to(const Node& node)
  {
    return node.bytes == whole_cell && node.next == 0 ? node.access * 2 + 1 : nodes.add(node) * 2;
  }

  static void discard(Link link)
  {
    if (!is_direct(link))
    {
      nodes.remove(link / 2);
    }
  }

  inline static Pool<Node> nodes;
  Link head_ = 0;
};

//! Half as large as the bytes that it stands for.
struct Cell
{
  AccessList writes;
  AccessList reads;
};
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_SHADOW_H
