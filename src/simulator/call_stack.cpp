//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "call_stack.h"

#include <cstddef>
#include <unordered_map>
#include <utility>

namespace bx_simulator
{
namespace
{
//! A caller's site, and an address.
using Call = std::pair<Site, const void*>;

struct CallHash
{
  std::size_t operator()(const Call& call) const noexcept
  {
    return reinterpret_cast<std::uintptr_t>(call.second) + std::size_t{call.first} * 0x9E3779B1;
  }
};

struct SiteTable
{
  std::vector<Call> calls{Call{}};
  std::unordered_map<Call, Site, CallHash> sites;
};

SiteTable& site_table()
{
  static SiteTable table;
  return table;
}

Site intern(Site caller, const void* address)
{
  SiteTable& table             = site_table();
  const auto [entry, inserted] = table.sites.try_emplace({caller, address}, static_cast<Site>(table.calls.size()));
  if (inserted)
  {
    table.calls.push_back(entry->first);
  }
  return entry->second;
}
} // namespace

std::vector<const void*> return_addresses(Site site)
{
  std::vector<const void*> addresses;
  for (; site != 0; site = site_table().calls[site].first)
  {
    addresses.push_back(site_table().calls[site].second);
  }
  return addresses;
}

Site CallStack::site_of(const void* address)
{
  std::size_t known = frames_.size();
  while (known > 0 && frames_[known - 1].site == 0)
  {
    --known;
  }
  Site caller = known == 0 ? 0 : frames_[known - 1].site;
  for (; known < frames_.size(); ++known)
  {
    caller = frames_[known].site = intern(caller, frames_[known].address);
  }
  return intern(caller, address);
}
} // namespace bx_simulator
