/* What the viewer's keys and mouse do to the picture. */
#pragma once

#include "picture.h"

typedef struct {
  View view;
  double zoom; /* Divides the keys' steps. The keys themselves leave it alone. */
} Place;

typedef struct {
  Picture picture;
  double zoom;
  Place home; /* These two follow the window's size. */
  Place before_julia;
} Controls;

extern const char controls_help[];

Controls controls_start(const Picture *picture);

/* The keys that are no character. */
enum {
  KEY_LEFT = 0x100,
  KEY_RIGHT,
  KEY_UP,
  KEY_DOWN,
};

void controls_press(Controls *controls, int key, Point pointer);
void controls_drag(Controls *controls, Point distance);
void controls_scroll(Controls *controls, double notches, Point pointer);
void controls_resize(Controls *controls, Size size);
