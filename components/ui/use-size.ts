import { useLayoutEffect, useRef, useState } from "react";

/** The size of the element that is given the ref; zero until it is on the page. */
export function useSize<Target extends HTMLElement>() {
  const ref = useRef<Target>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    function measure() {
      const { clientWidth: width, clientHeight: height } = element as Target;
      setSize((last) => (last.width === width && last.height === height ? last : { width, height }));
    }
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, size] as const;
}
