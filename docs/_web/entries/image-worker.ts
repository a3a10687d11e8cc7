/** Answers Python's files with an image, or with an error's text. It runs no student's code. */
import type { Files } from "../python/protocol.ts";
import { imageOf } from "../worker/image.ts";

onmessage = async ({ data }: MessageEvent<Files>) => postMessage(await imageOf(data).catch(String));
