/* Evaluates integer constant expressions. */
#pragma once

#include "unit.h"

/* The value of the tokens from `first` up to `end`, in the arithmetic of `#if`. They may hold no
 * words. A refusal is placed at `where`, and gives 0. */
gint64 constant_evaluate(Unit *unit, const Token *where, const Token *first, const Token *end);
