/** build.js points this at src/flagfall/rules/timing/categories.json, which the Python code reads too. */
declare module "category-rules" {
  const rules: Record<"fide" | "lichess", { moves: number; bands: { name: string; up_to?: number; under?: number }[] }>;
  export default rules;
}
