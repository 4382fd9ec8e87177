//! What steers a body: the player's buttons, or a patrol route.
