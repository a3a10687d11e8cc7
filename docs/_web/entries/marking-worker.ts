/** The marker's Python. Its first message is an image, from which it is restored. */
import { restored } from "../worker/image.ts";
import { serve } from "../worker/serve.ts";

serve(restored);
