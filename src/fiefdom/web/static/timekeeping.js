// A game's first schedule starts in the referee's own time zone.

const zone = document.querySelector(".schedule[data-new] [name=zone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && [...zone.options].some(({ value }) => value === own)) zone.value = own;
