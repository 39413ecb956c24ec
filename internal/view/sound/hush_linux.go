package sound

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}
static void hush(void) { snd_lib_error_set_handler(ignore); }
*/
import "C"

// hushDriver stops ALSA from printing a page of complaints where there is no sound card.
func hushDriver() { C.hush() }
