//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_SUPPORT_HARNESS_POISON_H
#define TEST_SUPPORT_HARNESS_POISON_H

// Names that CCCL's harness defines as macros, because some platform does. No header may use them.

// libstdc++ uses _E here.
#include <initializer_list>

#define TEST_POISONED this name is poisoned !

#define __acquire   TEST_POISONED
#define __allocator TEST_POISONED
#define __input     TEST_POISONED
#define __output    TEST_POISONED
#define __release   TEST_POISONED
#define _A          TEST_POISONED
#define _B          TEST_POISONED
#define _C          TEST_POISONED
#define _D          TEST_POISONED
#define _E          TEST_POISONED
#define _F          TEST_POISONED
#define _G          TEST_POISONED
#define _H          TEST_POISONED
#define _I          TEST_POISONED
#define _J          TEST_POISONED
#define _K          TEST_POISONED
#define _L          TEST_POISONED
#define _M          TEST_POISONED
#define _N          TEST_POISONED
#define _O          TEST_POISONED
#define _P          TEST_POISONED
#define _Q          TEST_POISONED
#define _R          TEST_POISONED
#define _S          TEST_POISONED
#define _T          TEST_POISONED
#define _U          TEST_POISONED
#define _V          TEST_POISONED
#define _W          TEST_POISONED
#define _X          TEST_POISONED
#define _Y          TEST_POISONED
#define _Z          TEST_POISONED

#endif // TEST_SUPPORT_HARNESS_POISON_H
