declare module "katex/contrib/render-a11y-string" {
  export default function speak(tex: string): string;
}
