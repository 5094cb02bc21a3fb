"""Counting a page's frames from a tap until it shows. The conditions are scripts."""

# By slot, the dice over which a cube spins while it waits for the throw.
SPINNING = """[...document.querySelectorAll("[data-slot]")].filter((die) =>
  [...document.querySelectorAll(".cube")].some((cube) =>
    cube.getAnimations().some(({ effect }) => effect.getTiming().iterations > 1) &&
    Math.abs(cube.offsetLeft - die.getBoundingClientRect().left) < 8)
).map((die) => Number(die.dataset.slot))"""
AT_REST = "document.getAnimations().every(({ effect }) => !effect.target.matches('.cube'))"
MOST_FRAMES = 200


def spinning(*slots):
    return f"{SPINNING}.join() === '{','.join(map(str, slots))}'"


def pressed(selector, state=True):
    return f"document.querySelector('{selector}').ariaPressed === '{str(state).lower()}'"


def count_frames_until(condition):
    """A script to run before a click. Then `framesToShow` is a promise of the number of the first
    frame after it that is drawn with the condition true, or of null."""
    return f"""() => {{
      window.framesToShow = new Promise((resolve) => {{
        const look = (frame) => requestAnimationFrame(() => {{
          if ({condition}) resolve(frame);
          else if (frame < {MOST_FRAMES}) look(frame + 1);
          else resolve(null);
        }});
        addEventListener("click", () => look(1), {{ capture: true, once: true }});
      }});
    }}"""
