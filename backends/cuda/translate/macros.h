/* Defines and expands C macros. */
#pragma once

#include "unit.h"

typedef struct {
  Unit *unit;
  GHashTable *table; /* From names to definitions, which the unit owns. */
} Macros;

/* Takes the tokens that follow `#define`. */
void macros_define(Macros *macros, const Token *name);

/* Gives more tokens when the others have been used, or NULL. It may define macros meanwhile. */
typedef Tokens *(*TokenSupply)(gpointer data);

/* Expands the tokens from `first` to a TOKEN_END. */
Tokens *macros_expand(Macros *macros, const Token *first);
Tokens *macros_expand_supply(Macros *macros, TokenSupply supply, gpointer data);
